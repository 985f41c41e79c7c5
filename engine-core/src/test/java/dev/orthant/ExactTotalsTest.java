package dev.orthant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.rules.Value;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Totals of stored decimals with whole weights are exact, whatever stands beside them. */
class ExactTotalsTest {
  private final Database db = Orthant.inMemory(Settings.defaults().withSegmentRows(7));

  @AfterEach
  void close() {
    db.close();
  }

  /** Returns the total of the values less the last, in a cube that holds other numbers too. */
  private Value sumLessLast(List<String> values) {
    DimensionBuilder item = Dimension.builder("Item");
    IntStream.range(0, values.size())
        .forEach(
            i ->
                item.child("Net", "i" + i, i == values.size() - 1 ? -1 : 1)
                    .child("Third", "i" + i, 1.0 / 3));
    db.write(
        tx -> {
          tx.addDimension(Dimension.of("Kind", "Decimal", "Binary"));
          tx.addDimension(item.build());
          CubeWriter cube = tx.addCube("Cube", "Item", "Kind");
          for (int i = 0; i < values.size(); i++) {
            cube.set(List.of("i" + i, "Decimal"), Double.parseDouble(values.get(i)))
                .set(List.of("i" + i, "Binary"), Math.PI * i);
          }
        });
    CellSet together =
        db.query("Cube").rows(Selection.of("Item", "Net", "Third")).columns("Kind").run();
    assertThat(db.read("Cube", "Net", "Decimal")).isEqualTo(together.value(0, 0));
    return together.value(0, 0);
  }

  @Test
  void tenTenthsLessOneIsZero() {
    assertThat(
            sumLessLast(
                Stream.concat(Collections.nCopies(10, "0.1").stream(), Stream.of("1")).toList()))
        .isEqualTo(Value.of(0));
  }

  @Test
  void smallFractionsSurviveBesideHugeAmounts() {
    assertThat(
            sumLessLast(
                List.of(
                    "0.000001",
                    "123456789012.25",
                    "900000000000000",
                    "0.1",
                    "-123456789012.25",
                    "900000000000000")))
        .isEqualTo(Value.of(0.100001));
  }

  @Test
  void hugeAmountsCancel() {
    List<String> amounts =
        new SplittableRandom(2)
            .longs(3_000, 0, 999_999_999_999_999L)
            .mapToObj(cents -> BigDecimal.valueOf(cents, 2).toString())
            .toList();
    Stream<String> negated = amounts.stream().map(amount -> "-" + amount);

    assertThat(
            sumLessLast(
                Stream.of(amounts.stream(), negated, Stream.of("0.01"))
                    .flatMap(part -> part)
                    .toList()))
        .isEqualTo(Value.of(-0.01));
  }

  @Test
  void sumsBeyondSixteenDigitsAreRoundedOnce() {
    SplittableRandom random = new SplittableRandom(1);
    List<BigDecimal> values =
        random
            .longs(5_000, 0, 999_999_999_999_999L)
            .mapToObj(units -> BigDecimal.valueOf(units, 6))
            .toList();
    BigDecimal exact =
        values.stream()
            .reduce(BigDecimal.ZERO, BigDecimal::add)
            .subtract(values.get(values.size() - 1).multiply(BigDecimal.valueOf(2)));

    assertThat(sumLessLast(values.stream().map(BigDecimal::toString).toList()))
        .isEqualTo(Value.of(exact.doubleValue()));
  }
}
