package dev.orthant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Long recursions and chains run on a thread with the default stack. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeepModelTest {
  private static final int PERIODS = 10_000;
  private static final int RULES = 1_000;

  private final Database db = Orthant.inMemory();

  @AfterEach
  void close() {
    db.close();
  }

  /** Every period has a Flow of 1 for shop A, and every other period one of -3 for shop B. */
  private void model(int periods, Stream<String> measures, String rules) {
    DimensionBuilder period = Dimension.builder("Period");
    IntStream.rangeClosed(1, periods)
        .forEach(t -> period.child("Ever", "t" + t, 1).element("t" + t));
    db.write(
        tx -> {
          tx.addDimension(period.build());
          tx.addDimension(Dimension.builder("Shop").total("Both", "A", "B").build());
          tx.addDimension(
              Dimension.of(
                  "Measure", Stream.concat(Stream.of("Flow"), measures).toArray(String[]::new)));
          CubeWriter cube = tx.addCube("Cube", "Period", "Shop", "Measure");
          for (int t = 1; t <= periods; t++) {
            cube.set(List.of("t" + t, "A", "Flow"), 1)
                .set(List.of("t" + t, "B", "Flow"), t % 2 * -3);
          }
          cube.addRules(rules);
        });
  }

  @Test
  void linearRollForward() {
    model(PERIODS, Stream.of("Stock"), "['Stock'] = B: ['Period':offset(-1)] + ['Flow']");

    assertThat(db.read("Cube", "t" + PERIODS, "Both", "Stock")).isEqualTo(Value.of(-PERIODS / 2.0));
    assertThat(db.read("Cube", "Ever", "A", "Stock"))
        .isEqualTo(Value.of(PERIODS * (PERIODS + 1) / 2.0));
  }

  @Test
  void rollForwardThatIsNotLinear() {
    model(PERIODS, Stream.of("Stock"), "['Stock'] = B: MAX(0, ['Period':offset(-1)] + ['Flow'])");

    CellSet cells = db.query("Cube").where("Measure", "Stock").rows("Period").columns("Shop").run();

    assertThat(cells.rows().size()).isEqualTo(PERIODS + 1);
    assertThat(cells.value(PERIODS - 1, 1)).isEqualTo(Value.of(0));
    assertThat(cells.value(PERIODS - 1, 2)).isEqualTo(Value.of(PERIODS));
  }

  @Test
  void rollForwardCellByCell() {
    model(
        PERIODS,
        Stream.of("Stock", "Back"),
        "['Back'] = B: -ABS(['Flow'])  ['Stock'] = B: IF(!'Period' == \"t1\", 0, PALO.DATA(\"\", \"\", PALO.EOFFSET(\"\", \"Period\", !'Period', ['Back']), !'Shop', \"Stock\")) + ['Flow']");

    assertThat(db.read("Cube", "t" + PERIODS, "A", "Stock")).isEqualTo(Value.of(PERIODS));
  }

  @Test
  void chainOfRules() {
    chain(RULES, "['%s'] + ['Flow']");

    assertThat(db.read("Cube", "Ever", "Both", "m" + RULES))
        .isEqualTo(Value.of(-2.0 * (RULES + 1)));
  }

  @Test
  void chainOfRulesThatIsNotLinear() {
    chain(RULES, "ABS(['%s']) + 1");

    assertThat(db.read("Cube", "Ever", "Both", "m" + RULES)).isEqualTo(Value.of(10 + 8 * RULES));
  }

  @Test
  void chainOfLongRules() {
    chain(70, "['%s']" + " + ['Flow']".repeat(390));

    assertThat(db.read("Cube", "Ever", "Both", "m70")).isEqualTo(Value.of(-2.0 * (1 + 70 * 390)));
  }

  @Test
  void chainOfRulesThatContinue() {
    model(4, Stream.of("X"), "['X'] = B: CONTINUE() + ['Flow']\n".repeat(RULES));

    assertThat(db.read("Cube", "Ever", "Both", "X")).isEqualTo(Value.of(-2.0 * RULES));
  }

  @Test
  void chainOfRulesThatContinueCellByCell() {
    String read =
        "['Y'] = B: PALO.DATA(\"\", \"\", !'Period', !'Shop', CHAR(87 + ['One']))  ['One'] = B: ['Flow'] / ['Flow']";
    model(
        4,
        Stream.of("X", "Y", "One"),
        read + "['X'] = B: MAX(CONTINUE(), CONTINUE()) + 1".repeat(4 * RULES));

    assertThat(db.read("Cube", "t1", "A", "Y")).isEqualTo(Value.of(4 * RULES));
  }

  private void chain(int length, String body) {
    model(
        4,
        IntStream.rangeClosed(1, length).mapToObj(n -> "m" + n),
        IntStream.rangeClosed(1, length)
            .mapToObj(n -> "['m" + n + "'] = B: " + body.formatted(n == 1 ? "Flow" : "m" + (n - 1)))
            .collect(Collectors.joining("\n")));
  }
}
