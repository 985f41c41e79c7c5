package dev.orthant.rules.compile;

import static dev.orthant.rules.TestModel.SALES;
import static dev.orthant.rules.TestModel.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.orthant.model.OrthantException;
import dev.orthant.rules.Diagnostic;
import dev.orthant.rules.RuleException;
import dev.orthant.rules.TestModel;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest {
  @TestFactory
  Stream<DynamicTest> refusesTheListedRules() {
    return cases()
        .map(
            lines ->
                dynamicTest(lines.get(0), () -> check(lines.get(0), lines.get(1), lines.get(2))));
  }

  @Test
  void reportsTheFaultAsFieldsAndAsText() {
    RuleException refusal =
        refusal("\uFEFF// costs\r\n['Cost'] = 1\r\n['Margin'] =\r\n\t2 - ['Cots']\r\n");
    assertThat(refusal.code()).isEqualTo(OrthantException.Code.INVALID_RULE);
    assertThat(refusal.diagnostic())
        .isEqualTo(
            new Diagnostic(
                Diagnostic.Code.UNKNOWN_ELEMENT,
                "sales.rules",
                4,
                7,
                6,
                "cube Sales has no element 'Cots'",
                List.of("Cost")));
    assertThat(refusal.getMessage().lines())
        .containsExactly(
            "sales.rules:4:7: UNKNOWN_ELEMENT: cube Sales has no element 'Cots'. Did you mean 'Cost'?",
            "\t2 - ['Cots']",
            "\t     ^^^^^^");
  }

  @Test
  void reportsTheFirstBadRule() {
    assertThat(refusal("['Nope'] = 1\n['Cost'] = 2;").diagnostic().line()).isEqualTo(1);
  }

  @Test
  void findsALostQuoteInItsOwnLine() {
    assertThat(refusal("['Cost] = 1\n['Units'] = 2"))
        .hasMessageStartingWith("sales.rules:1:2: SYNTAX_ERROR: this name has no closing '");
  }

  @Test
  void pointsBehindTheLastTokenWhenMoreIsMissing() {
    assertThat(refusal("['Cost'] = 1 + // more\n\n")).hasMessageStartingWith("sales.rules:1:15:");
  }

  @Test
  void underlinesOnlyTheFirstLineOfALongerFault() {
    assertThat(refusal("[] = ABS(1,\n2)")).hasMessageEndingWith("\n[] = ABS(1,\n     ^^^^^^");
  }

  @Test
  void namesAnInvisibleCharacterByItsCode() {
    assertThat(refusal("[] =\u00A01")).hasMessageContaining("unexpected character U+00A0");
  }

  @Test
  void showsOnlyThePartOfALongLineAroundTheFault() {
    RuleException refusal =
        refusal("[] = SUM(" + "1, ".repeat(5_000) + "?" + ", 1".repeat(5_000) + ")");
    List<String> lines = refusal.getMessage().lines().toList();
    assertThat(refusal.diagnostic().column()).isEqualTo(15_010);
    assertThat(lines.get(1)).startsWith("...").endsWith("...").hasSizeLessThan(300);
    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf('?'));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "// nothing", "['Cost'] = 1 ['Units'] = 2"})
  void compileOneWantsExactlyOneRule(String text) {
    assertThatThrownBy(() -> TestModel.rule(text))
        .isInstanceOf(RuleException.class)
        .hasMessageContaining("SYNTAX_ERROR");
  }

  /** Splices the listed rules at random places: each result compiles or is refused in its text. */
  @Test
  void garbledRulesFailInNoOtherWay() {
    long seed = 7;
    Random random = new Random(seed);
    List<String> rules = cases().map(lines -> lines.get(0)).toList();
    for (int round = 0; round < 20_000; round++) {
      String head = rules.get(random.nextInt(rules.size()));
      String tail = rules.get(random.nextInt(rules.size()));
      String text =
          head.substring(0, random.nextInt(head.length() + 1))
              + tail.substring(random.nextInt(tail.length()));
      try {
        RuleCompiler.compile(text, "sales.rules", SALES, SCHEMA);
      } catch (RuleException refusal) {
        assertThat(refusal.diagnostic().column())
            .as("%s, seed %d", text, seed)
            .isBetween(1, text.length() + 1);
      }
    }
  }

  private static Stream<List<String>> cases() {
    return Stream.of(TestModel.resource(RefusalTest.class, "refusals.cases").split("\\R\\R", -1))
        .filter(block -> !block.startsWith("//"))
        .map(block -> block.lines().toList());
  }

  private static void check(String rule, String carets, String diagnostic) {
    assertThat(refusal(rule).getMessage().lines())
        .containsExactly(
            "sales.rules:1:" + (carets.indexOf('^') + 1) + ": " + diagnostic, rule, carets);
  }

  private static RuleException refusal(String text) {
    return assertThrows(
        RuleException.class, () -> RuleCompiler.compile(text, "sales.rules", SALES, SCHEMA));
  }
}
