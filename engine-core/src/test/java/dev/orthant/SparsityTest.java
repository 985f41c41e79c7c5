package dev.orthant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.model.OrthantException;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Cost follows the filled cells: none of this could be answered by visiting the 10^15 others. */
@Timeout(60)
class SparsityTest {
  private static final int SIZE = 1000;
  private static final double SPACE = 1e15;

  private final Database db = Orthant.inMemory(Settings.defaults().withMemoryLimit(64 << 20));

  @AfterEach
  void close() {
    db.close();
  }

  /** A is {@code i - 499} on the diagonal, and B is 2 on its even places. */
  private Value total(String rules) {
    db.write(
        tx -> {
          for (String name : List.of("P", "Q", "R", "S", "T")) {
            DimensionBuilder dimension = Dimension.builder(name);
            IntStream.range(0, SIZE).forEach(i -> dimension.total("All", name + i));
            tx.addDimension(dimension.build());
          }
          tx.addDimension(Dimension.of("Measure", "A", "B", "X", "Y", "Z"));
          CubeWriter byP = tx.addCube("ByP", "P");
          CubeWriter cube = tx.addCube("Cube", "P", "Q", "R", "S", "T", "Measure");
          for (int i = 0; i < SIZE; i++) {
            byP.set(List.of("P" + i), 1);
            cube.set(List.of("P" + i, "Q" + i, "R" + i, "S" + i, "T" + i, "A"), i - 499);
            cube.set(List.of("P" + i, "Q" + i, "R" + i, "S" + i, "T" + i, "B"), i % 2 == 0 ? 2 : 0);
          }
          cube.addRules(rules);
        });
    Query query = db.query("Cube").where("Measure", "X");
    assertThat(query.analyze().has(Explanation.Kind.CELL_WISE)).isFalse();
    Value total = query.run().value(0, 0);
    for (Settings other :
        List.of(db.settings().withRewrites(false), db.settings().withNodeCap(1))) {
      assertThat(db.with(other).query("Cube").where("Measure", "X").run().value(0, 0))
          .isEqualTo(total);
    }
    return total;
  }

  private static int sum(IntUnaryOperator term) {
    return IntStream.range(0, SIZE).map(term).sum();
  }

  @Test
  void product() {
    assertThat(total("['X'] = B: ['A'] * ['B'] + ['B']"))
        .isEqualTo(Value.of(sum(i -> i % 2 == 0 ? 2 * (i - 498) : 0)));
  }

  @Test
  void fill() {
    assertThat(total("['X'] = B: ['A'] + 1")).isEqualTo(Value.of(SPACE + sum(i -> i - 499)));
  }

  @Test
  void defaultsThatCancel() {
    assertThat(total("['Y'] = B: 1 + ['A'] / 1024  ['X'] = B: ['Y'] * ['Y'] - 1"))
        .isEqualTo(Value.of(sum(i -> (i + 525) * (i + 525) - 1024 * 1024) / (1024.0 * 1024)));
  }

  @Test
  void defaultsThatCancelAcrossRules() {
    assertThat(total("['Y'] = B: 3 + ['A'] / 1024  ['Z'] = B: ['B'] - 3  ['X'] = B: ['Y'] + ['Z']"))
        .isEqualTo(Value.of(SIZE + sum(i -> i - 499) / 1024.0));
  }

  @Test
  void conditionOnTwoDimensions() {
    assertThat(total("['X'] = B: IF(!'P' == !'Q', NULL, ['B'])")).isEqualTo(Value.of(SIZE));
  }

  @Test
  void addressChosenByAValue() {
    assertThat(total("['X'] = B: ''['Measure':IF(['A'] > 0, \"A\", \"B\")]"))
        .isEqualTo(Value.of(sum(i -> i > 499 ? i - 499 : i % 2 == 0 ? 2 : 0)));
  }

  @Test
  void addressFromAParameterCell() {
    assertThat(total("['X'] = B: ''['Measure':CHAR(65 + PALO.DATA(\"\", \"ByP\", !'P'))]"))
        .isEqualTo(Value.of(SIZE));
  }

  @Test
  void choice() {
    assertThat(total("['X'] = B: IF(['A'] > 0, ['A'], ['B'])"))
        .isEqualTo(Value.of(sum(i -> i > 499 ? i - 499 : i % 2 == 0 ? 2 : 0)));
  }

  @Test
  void defaultThatVaries() {
    assertThat(total("['X'] = B: MAX(['A'], PALO.DATA(\"\", \"ByP\", !'P'))"))
        .isEqualTo(Value.of(SPACE + sum(i -> Math.max(i - 499, 1) - 1)));
  }

  @Test
  void allocationJoinsTwoSparseTotals() {
    assertThat(total("['X'] = B: ABS(['A', 'P':'All'] * ['B', 'T':'All'])"))
        .isEqualTo(Value.of(sum(i -> i % 2 == 0 ? 2 * Math.abs(i - 499) : 0)));
  }

  @Test
  void cycleThatNoCellTakes() {
    assertThat(
            total(
                "['X'] = B: IF(['B'] > 0, ['Y'] * 2, ['A'])  ['Y'] = B: IF(['B'] > 0, ['A'], ['X'])"))
        .isEqualTo(Value.of(sum(i -> (i % 2 == 0 ? 2 : 1) * (i - 499))));
  }

  @Test
  void cycleThatEveryCellTakes() {
    assertThat(total("['X'] = B: ['Y'] + ['A']  ['Y'] = B: ['X'] * 2").toString())
        .contains("circular reference", "X] needs Cube[", "Y] needs Cube[");
  }

  @Test
  void cycleThroughATotalIsRefusedWithItsRule() {
    assertThatThrownBy(() -> total("['X'] = B: ['P':'All'] + ['A']"))
        .isInstanceOf(OrthantException.class)
        .hasMessageContainingAll("1.0e+15 cells", "Cube.rules:1", "may need their own values");
  }
}
