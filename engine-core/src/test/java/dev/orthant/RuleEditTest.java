package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.model.OrthantException.Code.INVALID_MODEL;
import static dev.orthant.model.OrthantException.Code.INVALID_RULE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionEditor;
import dev.orthant.rules.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits of rules, and what edits of dimensions do to them. */
class RuleEditTest {
  private final Database database = SalesModel.open();

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void rulesAreInsertedMovedReplacedAndRemoved() {
    editRules(
        rules -> rules.insert(0, "['Tax'] = N: 1  ['Tax'] = N: 2").insert(3, "['Tax'] = N: 3"));
    assertThat(tax()).isEqualTo(Value.of(1));

    editRules(rules -> rules.move(3, 0).remove(1).replace(1, "['Tax'] = N: 4"));
    assertThat(tax()).isEqualTo(Value.of(3));
    assertThat(database.rules("Sales"))
        .containsExactly("['Tax'] = N: 3", "['Tax'] = N: 4", "['Tax'] = N: ['Income'] / 4");

    assertRefused(() -> editRules(rules -> rules.remove(3)), INVALID_MODEL, "has 3 rules");
    assertRefused(() -> editRules(rules -> rules.replace(0, "['Tx'] = 1")), INVALID_RULE, "'Tax'?");
  }

  @Test
  void aRuleStaysBoundWhenAnEarlierDimensionGetsItsName() {
    edit("Region", region -> region.add("Income").add("tax"));

    assertThat(tax()).isEqualTo(Value.of(25));
    assertThat(database.rules("Sales"))
        .containsExactly("['Measure':'Tax'] = N: ['Measure':'Income'] / 4");
  }

  @Test
  void aRuleIsStillBoundWhenItsDatabaseIsOpenedAgain(@TempDir Path folder) {
    edit("Region", region -> region.add("Income").add("Tax"));
    database.backup(folder.resolve("copy"));

    try (Database reopened = Orthant.open(folder.resolve("copy"))) {
      assertThat(reopened.read("Sales", cell("France Jan Tax"))).isEqualTo(Value.of(25));
    }
  }

  @Test
  void aRuleStaysBoundWhenItsElementTakesTheNameOfAnother() {
    edit("Measure", measure -> measure.rename("Income", "Jan"));

    assertThat(tax()).isEqualTo(Value.of(25));
  }

  @Test
  void aRenameRewritesAddressesAndReportsOtherStrings() {
    String template =
        """
        ['Tax', 'Month':{'%1$s', 'Feb'}] = N: ['%1$s', 'Income'] // Jan
          + PALO.DATA("", "Sales", !'Region', "%2$s", "Cost") + 'Sales'['Month':'%1$s', 'Measure':"Cost"]
          + PALO.EINDEX("", "Month", "%2$s") + IF(!'Month' == "Jan", 0, 0) @ [['%1$s']]""";
    String before = template.formatted("jan", "JAN");
    String after = template.formatted("It''s \"1\"", "It's \"\"1\"\"");
    editRules(rules -> rules.replaceAll(before));
    edit("Region", region -> region.attribute("Japan", "Opens", "jan"));

    EditReport report = edit("Month", month -> month.rename("Jan", "It's \"1\""));

    assertThat(report.rewrites())
        .containsExactly(new EditReport.Rewrite("Sales", 0, before, after));
    assertThat(report.matches())
        .containsExactly(
            new EditReport.Match("Jan", "rule 0 of cube Sales: " + after),
            new EditReport.Match("jan", "#_Region[Opens, Japan]"));
    assertThat(database.read("Sales", cell("France Feb Tax"))).isEqualTo(Value.of(221));
  }

  @Test
  void twoElementsCanSwapNames() {
    edit(
        "Measure",
        measure -> measure.rename("Income", "x").rename("Cost", "Income").rename("x", "Cost"));

    assertThat(database.rules("Sales")).containsExactly("['Tax'] = N: ['Cost'] / 4");
    assertThat(tax()).isEqualTo(Value.of(25));
  }

  @Test
  void theRulesOfOtherCubesAreRewrittenToo() {
    database.write(
        transaction -> {
          transaction.addDimension(Dimension.of("Figure", "Best"));
          transaction
              .addCube("Summary", "Figure")
              .addRules("[] = PALO.DATA(\"\", \"Sales\", \"France\", \"Feb\", \"Income\")");
        });

    edit("Region", region -> region.rename("France", "Gaul"));

    assertThat(database.read("Summary", "Best")).isEqualTo(Value.of(200));
    assertRefused(
        () -> edit("Month", month -> month.dropCells("Feb").remove("Feb")),
        INVALID_MODEL,
        "a rule of cube Summary names 'Feb' of dimension Month");
  }

  @Test
  void whatARuleNamesCannotBeRemoved() {
    assertRefused(
        () -> edit("Measure", measure -> measure.remove("Tax").add("Tax")),
        INVALID_MODEL,
        "Sales.rules:1: ['Tax'] = N: ['Income'] / 4");

    editRules(
        rules ->
            rules.replaceAll("['Tax'] = N: PALO.DATA(\"\", \"#_Region\", \"Stores\", !'Region')"));
    assertRefused(
        () -> edit("Region", region -> region.removeAttribute("Stores")),
        INVALID_MODEL,
        "names 'Stores'");

    edit("Region", region -> region.removeAttribute("Currency").attribute("France", "Stores", 5));
    assertThat(tax()).isEqualTo(Value.of(5));
  }

  @Test
  void aCubeThatWouldMakeARuleInvalidIsRefused() {
    editRules(rules -> rules.replaceAll("['Tax'] = N: PALO.DATA(\"\", \"rates\", !'Month')"));

    assertRefused(
        () -> database.write(transaction -> transaction.addCube("Rates", "Month", "Region")),
        INVALID_MODEL,
        "has 2 coordinates");

    database.write(transaction -> transaction.addCube("Rates", "Month").set(cell("Jan"), 7));
    assertThat(tax()).isEqualTo(Value.of(7));
  }

  private void editRules(Consumer<RuleEditor> edits) {
    database.write(transaction -> edits.accept(transaction.editRules("Sales")));
  }

  private EditReport edit(String dimension, Consumer<DimensionEditor> edits) {
    List<EditReport> reports = new ArrayList<>();
    database.write(transaction -> reports.add(transaction.editDimension(dimension, edits)));
    return reports.get(0);
  }

  private Value tax() {
    return database.read("Sales", cell("France Jan Tax"));
  }
}
