package dev.orthant.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  private static final List<String> NAMES =
      List.of("Jan", "Jun", "Costs", "Cost", "Gross Margin", "Q", "Straße");

  @ParameterizedTest
  @CsvSource({
    "Jna, Jan",
    "JAM, Jan",
    "' Jun ', Jun",
    "Cots, Costs",
    "Cst, Cost",
    "cost, Cost",
    "grosmargn, Gross Margin",
    "Strase, Straße"
  })
  void suggestsTheNearestNameAndOfEqualsTheFirst(String typed, String meant) {
    assertThat(Names.closest(typed, NAMES)).contains(meant);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "X", "Feb", "Revenue", "Net Margin"})
  void suggestsNothingThatIsFar(String typed) {
    assertThat(Names.closest(typed, NAMES)).isEmpty();
  }

  @Test
  void doesNotCompareVeryLongNames() {
    String name = "x".repeat(100_000);
    assertThat(Names.closest(name, List.of(name + "y"))).isEmpty();
  }

  @Test
  void aRefusalHasAHintOnlyIfThereIsOne() {
    assertThat(Names.unknown("no element", "Jna", NAMES))
        .hasMessage("no element 'Jna'. Did you mean 'Jan'?");
    assertThat(Names.unknown("no element", "Feb", NAMES)).hasMessage("no element 'Feb'");
  }
}
