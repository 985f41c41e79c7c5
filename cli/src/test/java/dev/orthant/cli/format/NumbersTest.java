package dev.orthant.cli.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "-12, -12",
    "0.1, 0.1",
    "1e-7, 0.0000001",
    "12345678.9, 12345678.9",
    "2e21, 2000000000000000000000"
  })
  void spellsNumbersInFull(double number, String text) {
    assertThat(Numbers.full(number)).isEqualTo(text);
  }

  @Test
  void fullNumbersReadBackExactly() {
    new SplittableRandom(1)
        .longs(10_000)
        .mapToDouble(Double::longBitsToDouble)
        .filter(Double::isFinite)
        .forEach(number -> assertThat(Double.parseDouble(Numbers.full(number))).isEqualTo(number));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0               | false | 0
          -123456         | false | -123,456
          999999999999999 | false | 999,999,999,999,999
          999999999999999 | true  | 999,999,999,999,999.00
          0               | true  | 0.00
          1234.5          | true  | 1,234.50
          999.999         | true  | 1,000.00
          1.0834          | true  | 1.08
          2.675           | true  | 2.68
          -0.31254        | true  | -0.3125
          0.5             | true  | 0.50
          0.000012        | true  | 0.000012
          3e-12           | true  | 3.000e-12
          1e15            | false | 1.000e+15
          """)
  void roundsForReading(double number, boolean withDecimals, String text) {
    assertThat(Numbers.readable(number, withDecimals)).isEqualTo(text);
  }
}
