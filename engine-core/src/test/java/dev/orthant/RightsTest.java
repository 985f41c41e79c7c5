package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.edit;
import static dev.orthant.SalesModel.lines;
import static dev.orthant.SalesModel.read;
import static dev.orthant.SalesModel.set;
import static dev.orthant.model.OrthantException.Code.FORBIDDEN;
import static dev.orthant.model.OrthantException.Code.UNKNOWN_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RightsTest {
  private final Database database = SalesModel.open();
  private final Workspace view =
      database.restrictedTo(
          Rights.allCells()
              .readingOnly(Selection.descendants("Region", "Europe"))
              .writingOnly(Selection.of("Region", "France", "Japan")));

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void selectionsLeaveOutWhatIsNotGranted() {
    assertThat(lines(income().rows("Region")))
        .containsExactly("France: 300", "Spain: 20", "Europe: 320");
    assertThat(lines(income().includeEmpty().rows(Selection.children("Region", "World"))))
        .containsExactly("Europe: 320");
    assertThat(view.elements("Sales", Selection.leaves("Region", "World")))
        .containsExactly("France", "Spain");
    assertThat(lines(view.query("#_Region").rows("Region").where("#_Region_", "Currency")))
        .containsExactly("Europe: EUR");
  }

  @Test
  void everyWayToReadRefusesWhatIsNotGranted() {
    List<String> hidden = cell("Japan Mar Cost");
    String japan = "read 'Japan' of dimension Region";

    assertForbidden(() -> view.read("Sales", hidden), japan);
    assertForbidden(() -> view.readAll("Sales", List.of(cell("France Jan Cost"), hidden)), japan);
    assertForbidden(() -> view.snapshot().with(Settings.defaults()).read("Sales", hidden), japan);
    assertForbidden(() -> view.history("Sales", hidden), japan);
    assertForbidden(() -> view.write(transaction -> transaction.read("Sales", hidden)), japan);
    assertForbidden(() -> view.sandbox().read("Sales", hidden), japan);
    assertForbidden(() -> view.sandbox().base().read("Sales", hidden), japan);
    assertForbidden(() -> view.restrictedTo(Rights.allCells()).read("Sales", hidden), japan);
    assertForbidden(() -> income().where("Region", "Japan").explain(), japan);
    assertForbidden(
        () ->
            income().rows(Selection.all("Region").plus(Selection.of("Region", "Japan"))).analyze(),
        japan);
    assertForbidden(() -> income().rows("Month").run(), "read 'World'");
  }

  @Test
  void aTotalIsReadableOnlyIfItIsGranted() {
    Workspace top =
        database.restrictedTo(
            Rights.allCells().readingOnly(Selection.of("Region", "World", "France", "Spain")));

    assertThat(read(top, "World Q1 Cost")).isEqualTo(340);
    assertForbidden(() -> read(top, "Europe Q1 Cost"), "read 'Europe'");
  }

  @Test
  void aCellMustBeReadableAndWritable() {
    set(view, "France Jan Income", 1);

    assertThat(read(database, "France Jan Income")).isEqualTo(1);
    assertForbidden(() -> set(view, "Spain Jan Income", 1), "write");
    assertForbidden(() -> set(view, "Japan Jan Income", 1), "");
    assertForbidden(() -> write(sales -> sales.set(cell("Europe Jan Note"), "mine")), "write");
    assertForbidden(
        () -> set(view.restrictedTo(Rights.allCells().writingNothing()), "France Jan Income", 2),
        "write");
    assertForbidden(
        () ->
            write(
                sales -> {
                  BulkLoad load = sales.load(BulkLoad.Duplicates.REFUSE);
                  load.appender().add(cell("Spain Jan Cost"), 1);
                  load.finish();
                }),
        "write");
  }

  @Test
  void aLoadDoesNotConfirmAGuessAtAHiddenValue() {
    assertForbidden(() -> load("Japan Mar Cost", 30), "write to 'Japan'");
    assertForbidden(() -> load("Japan Mar Cost", 31), "write to 'Japan'");
    assertForbidden(() -> load("Japan Jan Cost", 0), "write to 'Japan'");

    load("France Mar Cost", 5);
    assertThat(read(database, "France Mar Cost")).isEqualTo(5);
  }

  private void load(String cell, double value) {
    write(
        sales -> {
          BulkLoad load = sales.load(BulkLoad.Duplicates.REFUSE);
          load.appender().add(cell(cell), value);
          load.finish();
        });
  }

  @Test
  void aConflictDoesNotShowACellThatAnEditHasHidden() {
    Commit own = set(view, "France Jan Income", 1);
    Sandbox sandbox = view.sandbox();
    set(sandbox, "France Jan Income", 2);
    edit(database, "Region", region -> region.unlink("Europe", "France"));
    set(database, "France Jan Income", 777);

    assertForbidden(sandbox::conflicts, "read 'France'");
    assertForbidden(() -> sandbox.publish("", ""), "read 'France'");
    assertForbidden(
        () -> view.write(transaction -> transaction.revert(own.number())), "read 'France'");
  }

  @Test
  void anAreaToClearLeavesOutWhatIsNotGranted() {
    database
        .restrictedTo(Rights.allCells().readingOnly(Selection.descendants("Region", "Europe")))
        .write(
            transaction ->
                transaction.cube("Sales").write(CellWrite.clearArea(Selection.all("Region"))));

    assertThat(read(database, "World Q1 Cost")).isEqualTo(30);
  }

  @Test
  void aSplashNeedsEveryCellBeneath() {
    write(sales -> sales.set(cell("France Q1 Income"), 30, Spread.PROPORTIONAL));

    assertThat(read(database, "France Jan Income")).isEqualTo(10);
    assertForbidden(
        () -> write(sales -> sales.set(cell("Europe Q1 Income"), 1, Spread.PROPORTIONAL)), "write");
    assertForbidden(() -> write(sales -> sales.clear(cell("Europe Jan Income"))), "write");
  }

  @Test
  void noWriteReachesFurtherThanTheView() {
    CellWrite copy = CellWrite.copy(cell("Japan Q1 Cost"), cell("France Q1 Cost"));
    assertForbidden(() -> view.preview("Sales", copy), "read 'Japan'");
    assertForbidden(() -> write(sales -> sales.write(copy)), "read 'Japan'");
    assertForbidden(
        () -> write(sales -> sales.write(CellWrite.clearArea(Selection.of("Month", "Mar")))), "");
    assertForbidden(() -> write(sales -> sales.hold(cell("Europe Q1 Cost"))), "write to 'Spain'");
    assertForbidden(() -> write(sales -> sales.storeZeros(true)), "change dimensions");

    database.write(transaction -> transaction.cube("Sales").hold(cell("World Jan Income")));
    assertThat(view.holds("Sales")).isEmpty();
    assertForbidden(() -> set(view, "France Jan Income", 90), "write to");
  }

  @Test
  void aViewCannotChangeTheModelNotEvenInASandbox() {
    for (Workspace workspace : List.of(view, view.sandbox())) {
      List.<Consumer<Transaction>>of(
              transaction -> transaction.addDimension(Dimension.of("Mine", "a")),
              transaction -> transaction.addCube("Mine", "Month"),
              transaction ->
                  transaction.editDimension("Region", region -> region.link("Europe", "Japan", 1)),
              transaction -> transaction.editRules("Sales"),
              transaction -> transaction.cube("Sales").addRules("['Cost'] = ['Japan', 'Cost']"))
          .forEach(change -> assertForbidden(() -> workspace.write(change), "change dimensions"));
    }
  }

  @Test
  void aViewTakesBackOnlyWhatItCouldHaveWritten() {
    Commit hidden = set(database, "Japan Mar Cost", 1);
    set(view, "France Jan Income", 1);

    assertThat(view.undo()).isPresent();
    assertForbidden(view::undo, "write some of the cells of cube Sales");
    set(database, "Japan Mar Cost", 2);
    assertForbidden(() -> view.write(transaction -> transaction.revert(hidden.number())), "write");
    assertThat(database.undo().map(Commit::note)).hasValue("Undo commit 5");
  }

  @Test
  void aViewsListenerHearsOnlyOfReadableCells() {
    List<ChangedCell> heard = new ArrayList<>();
    view.listen((commit, changes) -> changes.forEachCell(heard::add));

    database.write(transaction -> transaction.cube("Sales").clear(cell("World Q1 Cost")));

    assertThat(heard)
        .extracting(ChangedCell::cell)
        .containsExactly(cell("France Jan Cost"), cell("France Feb Cost"));
  }

  @Test
  void otherCubesCanBeShutOut() {
    Workspace sales = database.restrictedTo(Rights.allCells().onlyCubes("sales"));

    assertThat(read(sales, "Japan Mar Cost")).isEqualTo(30);
    assertForbidden(() -> sales.query("#_Region"), "use cube #_Region");
    assertForbidden(() -> sales.rules("#_Region"), "use cube #_Region");
  }

  @Test
  void aPlanDoesNotShowTheRulesOfACubeThatIsShutOut() {
    database.write(
        transaction -> {
          transaction.addCube("Rates", "Month").addRules("['Jan'] = 0.4242");
          transaction
              .editRules("Sales")
              .replaceAll("['Tax'] = N: ['Income'] * PALO.DATA(\"\", \"Rates\", \"Jan\")");
        });
    Workspace sales = database.restrictedTo(Rights.allCells().onlyCubes("Sales"));

    assertThat(planOfTax(database)).contains("0.4242");
    assertThat(planOfTax(sales)).contains("Sales[").doesNotContain("0.4242");
  }

  @Test
  void aPlanDoesNotShowWhichElementAHiddenCellNames() {
    database.write(
        transaction -> {
          transaction.addDimension(Dimension.of("Grade", "Low", "High"));
          transaction.addCube("Rates", "Grade").set(List.of("High"), 2);
          transaction.cube("Sales").set(cell("Japan Jan Note"), "High");
          transaction
              .editRules("Sales")
              .replaceAll("['Tax'] = N: PALO.DATA(\"\", \"Rates\", ['Japan', 'Jan', 'Note'])");
        });

    assertThat(planOfTax(database)).contains("High");
    assertThat(planOfTax(view)).doesNotContain("High");
  }

  private static String planOfTax(Snapshot reader) {
    Query tax = reader.query("Sales").where("Region", "France").where("Measure", "Tax");
    return tax.analyze().nodes().toString();
  }

  @Test
  void rightsFollowEditsAndFailClosed() {
    assertThat(read(view, "Spain Jan Income")).isEqualTo(20);
    edit(
        database,
        "Region",
        region ->
            region
                .unlink("Europe", "Spain")
                .link("Europe", "Japan", 1)
                .placeBefore("Japan", "France"));

    assertThat(read(view, "Japan Mar Cost")).isEqualTo(30);
    assertForbidden(() -> read(view, "Spain Jan Income"), "read 'Spain'");

    edit(database, "Region", region -> region.rename("Europe", "EU"));
    assertForbidden(() -> read(view, "France Jan Income"), "out of date");
    assertRefused(
        () -> database.restrictedTo(Rights.allCells().readingOnly(Selection.all("Regoin"))),
        UNKNOWN_NAME,
        "'Region'?");
  }

  private Query income() {
    return view.query("Sales").where("Measure", "Income");
  }

  private void write(Consumer<CubeWriter> writes) {
    view.write(transaction -> writes.accept(transaction.cube("Sales")));
  }

  private static void assertForbidden(ThrowingCallable call, String message) {
    assertRefused(call, FORBIDDEN, message);
  }
}
