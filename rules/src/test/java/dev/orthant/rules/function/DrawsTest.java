package dev.orthant.rules.function;

import static dev.orthant.rules.TestModel.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.rules.Expression;
import dev.orthant.rules.TestModel;
import dev.orthant.rules.Value;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrawsTest {
  @Test
  void aCellKeepsItsDrawWithinAQuery() {
    assertThat(at(1, "Aa").calculate("RAND()")).isEqualTo(at(1, "Aa").calculate("RAND()"));
  }

  @Test
  void drawsDifferBySeedCellAndCallSite() {
    Value draw = at(1, "Aa").calculate("RAND()");
    assertThat(at(2, "Aa").calculate("RAND()")).isNotEqualTo(draw);
    assertThat(at(1, "BB").calculate("RAND()")).as("a name of equal hashCode").isNotEqualTo(draw);
    assertThat(at(1, "Aa").calculate("RAND() + 0")).as("another rule").isNotEqualTo(draw);
    assertThat(at(1, "Aa").calculate("RAND() == RAND()")).isEqualTo(Value.NULL);
  }

  @Test
  void drawsSpreadEvenlyBetweenTheirBounds() {
    Expression between = Calculator.compile("RANDBETWEEN(10, 20)");
    int[] counts = new int[10];
    IntStream.range(0, 20_000)
        .forEach(row -> counts[(int) at(7, "P" + row).calculate(between).encoded() - 10]++);
    assertThat(IntStream.of(counts)).allSatisfy(count -> assertThat(count).isBetween(1_850, 2_150));
  }

  private static Calculator at(long seed, String row) {
    return new Calculator(new TestModel.FixedContext(SCHEMA, 0, seed), row);
  }
}
