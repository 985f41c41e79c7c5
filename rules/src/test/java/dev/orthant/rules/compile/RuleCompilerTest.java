package dev.orthant.rules.compile;

import static dev.orthant.rules.TestModel.SALES;
import static dev.orthant.rules.TestModel.SCHEMA;
import static dev.orthant.rules.TestModel.expression;
import static dev.orthant.rules.TestModel.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementSet;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Expression.Call;
import dev.orthant.rules.Expression.CurrentElement;
import dev.orthant.rules.Expression.Literal;
import dev.orthant.rules.Expression.Lookup;
import dev.orthant.rules.Expression.Reference;
import dev.orthant.rules.Expression.Step;
import dev.orthant.rules.Rule;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.NumberFunction;
import dev.orthant.rules.function.Operator;
import dev.orthant.rules.function.StructureFunction;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleCompilerTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3                                 => 1 + (2 * 3)
          1 - 2 - 3                                 => (1 - 2) - 3
          1 / 2 * 3                                 => (1 / 2) * 3
          1 * 2 + 3 < 4 - 5 / 6                     => ((1 * 2) + 3) < (4 - (5 / 6))
          3 > 2 == 1                                => (3 > 2) == 1
          "a" | "b" != "c" | "d"                    => ("a" | "b") <> ("c" | "d")
          ['Note'] | "a" | "b"                      => (['Note'] | "a") | "b"
          ['Cost'] -2 * 3                           => ['Cost'] - (2 * 3)
          1 - -2                                    => 1 - (-2)
          -['Cost'] + 1                             => (-1 * ['Cost']) + 1
          2 / -ABS(3)                               => 2 / (-1 * ABS(3))
          -'Rates'['Kind':'Tax']                    => -1 * 'Rates'['Kind':'Tax']
          1/* a */+/**/2 // b                       => 1 + 2
          null                                      => ""
          abs(Palo.ECount("", "Month"))             => ABS(PALO.ECOUNT("", "Month"))
          ['MONTH':OFFSET(+1), 'cost']              => ['Measure':'Cost', 'Month':offset(1)]
          [,,'Cost',]                               => ['Cost']
          ADD(1, DEL(2, MUL(3, DIV(4, 5))))         => 1 + (2 - 3 * (4 / 5))
          EQ(NE(1, 2), LT(LE(3, 4), GT(5, GE(6, 7)))) => (1 != 2) == ((3 <= 4) < (5 > (6 >= 7)))
          IFS(1, 2, 3, 4, 5)                        => IF(1, 2, IF(3, 4, 5))
          IFS(1, 2)                                 => IF(1, 2, NULL)
          EXISTS(['Cost'])                          => NOT(ISNULL(['Cost']))
          []                                        => STET()
          [['Cost']] * 2                            => ['Cost'] * 2
          PALO.MARKER("", "Rates", "Tax", !'Month') => PALO.DATA("", "Rates", "Tax", !'Month')
          1 @ [['Cost']], PALO.MARKER("", "X", "Y") => 1
          'Rates'['Kind':'tax']                     => PALO.DATA("", "Rates", "Tax", !'Month')
          'Rates'['Month':'Jan', 'Kind':['Note']]   => PALO.DATA("", "Rates", ['Note'], "Jan")
          ''['Month':''['Measure':'Note']]          => PALO.DATA("", "", !'Region', ''['Measure':'Note'], !'Measure')
          '#_Month'['#_Month_':'Days']              => PALO.DATA("", "#_Month", "Days", !'Month')
          """)
  void bindsBothSpellingsAlike(String one, String other) {
    assertThat(expression(one)).isEqualTo(expression(other));
  }

  @ParameterizedTest
  @CsvSource({
    "12,12",
    "1.5,1.5",
    ".5,0.5",
    "5.,5",
    "25E-1,2.5",
    "+3,3",
    "-0,0",
    "007,7",
    "12345678901,12345678901"
  })
  void readsEveryNumberAsAFloat(String text, double number) {
    assertThat(expression(text)).isEqualTo(new Literal(Value.of(number)));
  }

  @Test
  void keepsEverythingBetweenQuotes() {
    assertThat(expression("\"say \"\"a\\\"\" /* 'b' */\r\n// c\""))
        .isEqualTo(text("say \"a\\\" /* 'b' */\n// c"));
    assertThat(rule("['O''Hare'] = 1").target().get(0)).isEqualTo(ElementSet.of(id(0, "O'Hare")));
  }

  @ParameterizedTest
  @CsvSource({"N:,BASE", "B:,BASE", "C:,CONSOLIDATED", "'',ALL"})
  void readsTheScope(String written, Rule.Scope scope) {
    assertThat(rule("['Cost'] = " + written + "1").scope()).isEqualTo(scope);
  }

  @Test
  void aTargetHoldsAllElementsOfTheDimensionsItLeavesOut() {
    assertThat(rule("[] = 1").target()).isEqualTo(SALES.all());
    assertThat(rule("['Cost', 'Month':{'Q1','jan','Jan'}] = 1").target())
        .isEqualTo(
            SALES
                .all()
                .with(1, ElementSet.of(id(1, "Jan"), id(1, "Q1")))
                .with(2, ElementSet.of(id(2, "Cost"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          ['X']              => ['From':'X']
          [,'X']             => ['To':'X']
          ['Tax','X']        => ['Kind':'Tax','To':'X']
          [,,'X']            => ['From':'X']
          ['Y','X']          => ['From':'Y','To':'X']
          ['X','From':'Y']   => ['From':'Y','To':'X']
          ['Kind':'Tax','X'] => ['Kind':'Tax','To':'X']
          ['W','X']          => ['From':'X','To':'W']
          [,,,,'X']          => ['To':'X']
          """)
  void searchesForAnUnqualifiedNameFromItsOwnPosition(String area, String qualified) {
    CubeSchema moves = SCHEMA.cube("Moves");
    assertThat(RuleCompiler.compileOne(area + " = 1", "moves", moves, SCHEMA).target())
        .isEqualTo(RuleCompiler.compileOne(qualified + " = 1", "moves", moves, SCHEMA).target());
  }

  @Test
  void aReferenceHasOneStepForEachAxis() {
    assertThat(expression("['Cost', 'Month':offset(-2)]"))
        .isEqualTo(
            new Reference(List.of(Step.STAY, new Step.Offset(-2), new Step.Fixed(id(2, "Cost")))));
  }

  @Test
  void onlyAnEmptyReferenceIsStet() {
    assertThat(expression("[]")).isEqualTo(new Expression.Stet());
    assertThat(expression("['Month':offset(0)]"))
        .isEqualTo(new Reference(List.of(Step.STAY, Step.STAY, Step.STAY)));
    assertThat(expression("CONTINUE()")).isEqualTo(new Expression.Continue());
  }

  @Test
  void keepsOperandsInOrderAndDropsTheDatabase() {
    assertThat(expression("['Note'] < PALO.EPREV(\"\", \"Month\", !'month')"))
        .isEqualTo(
            new Call(
                Operator.LESS,
                List.of(
                    expression("['Note']"),
                    new Call(
                        StructureFunction.EPREV, List.of(text("Month"), new CurrentElement(1))))));
  }

  @Test
  void leavesNamesInStringsForTheCell() {
    assertThat(expression("PALO.DATA(\"\", \"Later\", \"a\")"))
        .isEqualTo(new Lookup(text("Later"), List.of(text("a"))));
    assertThat(expression("PALO.DATA(\"\", ['Note'], \"a\")"))
        .isEqualTo(new Lookup(expression("['Note']"), List.of(text("a"))));
  }

  @Test
  void aDrawDependsOnTheWholeCurrentCell() {
    Call draw = (Call) expression("RANDBETWEEN(1, 2)");
    assertThat(draw.operation()).isEqualTo(NumberFunction.RANDBETWEEN);
    assertThat(draw.operands())
        .hasSize(6)
        .startsWith(expression("1"), expression("2"))
        .endsWith(new CurrentElement(0), new CurrentElement(1), new CurrentElement(2));
  }

  @Test
  void splitsAFileIntoRules() {
    String file =
        """
        // Sales
        ['Note'] = !'Month'
        ['Revenue'] = N: ['Units'] // at list price
            * ['Price'] @ [['Units']]

        /* two on
           one line */ ['Cost'] = ['Units'] [] = 1 // the rest
        """;
    for (String text : List.of(file, "\uFEFF" + file.replace("\n", "\r\n"))) {
      assertThat(RuleCompiler.compile(text, "sales.rules", SALES, SCHEMA))
          .extracting(Rule::origin, Rule::text)
          .containsExactly(
              tuple("sales.rules:2", "['Note'] = !'Month'"),
              tuple(
                  "sales.rules:3",
                  "['Revenue'] = N: ['Units'] // at list price\n    * ['Price'] @ [['Units']]"),
              tuple("sales.rules:7", "['Cost'] = ['Units']"),
              tuple("sales.rules:7", "[] = 1"));
    }
  }

  @Test
  void commentsAloneAreNoRules() {
    assertThat(RuleCompiler.compile("", "empty", SALES, SCHEMA)).isEmpty();
    assertThat(RuleCompiler.compile(" /* a */\n// b", "comments", SALES, SCHEMA)).isEmpty();
  }

  private static int id(int axis, String element) {
    return SALES.dimension(axis).id(element);
  }

  private static Expression text(String text) {
    return new Literal(Value.of(text));
  }
}
