package dev.orthant.jmh;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AnswerTest {
  private static final Answer EMPTY = new Answer(Map.of());

  @Test
  void acceptsRoundingNoise() {
    assertThatNoException().isThrownBy(() -> units(0.1 + 0.2).requireEqualTo(units(0.3), "total"));
  }

  @Test
  void refusesAnotherNumberOrAnError() {
    assertRefused(
        units(1_000.001), units(1_000), "total gives 1000.001 at [Units], and should give 1000.0");
    assertRefused(units(Double.NaN), units(1), "total gives NaN at [Units], and should give 1.0");
  }

  @Test
  void refusesACellThatOnlyOneSideFills() {
    assertRefused(EMPTY, units(0), "total gives null at [Units], and should give 0.0");
    assertRefused(units(0), EMPTY, "total gives 0.0 at [Units], and should give null");
  }

  @Test
  void refusesToCompareNothing() {
    assertRefused(EMPTY, EMPTY, "total has no cells to compare; use more rows");
  }

  private static void assertRefused(Answer actual, Answer expected, String message) {
    assertThatIllegalStateException()
        .isThrownBy(() -> actual.requireEqualTo(expected, "total"))
        .withMessage(message);
  }

  private static Answer units(double number) {
    return new Answer(Map.of(List.of("Units"), number));
  }
}
