package dev.orthant.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.Schema;
import dev.orthant.rules.Value;
import dev.orthant.rules.compile.RuleCompiler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins the reference to cases worked out from the language's definition. */
class ReferenceEvaluatorTest {
  private static final Schema SCHEMA =
      Schema.EMPTY
          .withDimension(
              Dimension.builder("D")
                  .total("xy", "x", "y")
                  .total("tenths", "one", "two")
                  .child("net", "tenths", 1)
                  .child("net", "three", -1)
                  .child("none", "x", 1)
                  .child("none", "xy", -1)
                  .element("z")
                  .stringElement("note")
                  .build())
          .withCube("C", List.of("D"));
  private static final CubeSchema CUBE = SCHEMA.cube("C");
  private static final Map<Cell, Value> STORED =
      Map.of(
          cell("x"),
          Value.of(5),
          cell("one"),
          Value.of(0.1),
          cell("two"),
          Value.of(0.2),
          cell("three"),
          Value.of(0.3));

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          # Totals
          ``                                             ; net=0 tenths=0.3 none=0 y=null
          ['y'] = B: FACT(-1)                            ; xy=error x=5
          ['tenths'] = C: 7                              ; tenths=7 net=0
          # Precedence and types
          ['x'] = CONTINUE() + CONTINUE() ['x'] = STET() * 2 ; x=20
          ['x'] = LEN(CONTINUE()) ['x'] = "four"         ; x=4
          ['note'] = ['x'] ['y'] = IF(1, "a", 2)         ; note=error y=error
          ['y'] = PALO.DATA("", "", UPPER("x")) ['z'] = PALO.DATA("", "", "w") ; y=5 z=error
          # Cycles
          ['x'] = ISERROR(['y']) ['y'] = ['x'] ['z'] = ISERROR(['x']) ; x=error y=error z=1
          ['x'] = NULL * ['y'] ['y'] = ['x'] ['z'] = NULL * ['x']     ; x=error y=error z=null
          ['y'] = ['xy']                                 ; x=5 y=error xy=error
          ['y'] = IF(['x'] > 0, 1, ['y'])                ; y=1
          ['x'] = IF(ISERROR(['x']), ['y'], ['y']) ['y'] = ISERROR(['x']) ; x=error y=1
          ['x'] = ['y'] + ['z'] ['y'] = ['x'] ['z'] = ISERROR(['y'])  ; x=error y=error z=error
          # Discontinuities
          ['z'] = INT(['x'] / 2) ['y'] = ['one'] == 0.1  ; z=2 y=1
          ['z'] = 1 / (['one'] + ['two'] - ['three'])    ; z=undecidable
          ['z'] = INT(10 * (['one'] + ['two'])) ['y'] = ISERROR(['z']) ; z=undecidable y=undecidable
          ['z'] = INT(['one'] + ['two']) ['y'] = 1 / ['net'] ; z=0 y=null
          """)
  void givesTheSameValuesWhicheverCellIsAskedFirst(String rules, String expectations) {
    List<String> expected = new ArrayList<>(List.of(expectations.split(" ")));
    for (int first = 0; first < expected.size(); first++) {
      Collections.rotate(expected, 1);
      ReferenceEvaluator evaluator =
          new ReferenceEvaluator(
              SCHEMA, RuleCompiler.compile(rules, "rules", CUBE, SCHEMA), new StoredCells(STORED));

      assertThat(
              expected.stream()
                  .map(each -> evaluate(evaluator, each.substring(0, each.indexOf('=')))))
          .isEqualTo(expected);
    }
  }

  private static String evaluate(ReferenceEvaluator evaluator, String element) {
    Estimate estimate = evaluator.evaluate(cell(element)).estimate();
    if (estimate.isUndecidable()) {
      return element + "=undecidable";
    }
    return element + "=" + (estimate.value().isError() ? "error" : estimate.value());
  }

  private static Cell cell(String element) {
    return Cell.named(CUBE, List.of(element));
  }
}
