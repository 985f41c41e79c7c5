package dev.orthant.engine.placement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.engine.device.Accelerator;
import org.junit.jupiter.api.Test;

/** Observed runs correct the estimates. */
class CostModelTest {
  private static final Accelerator.Setup READY = new Accelerator.Setup(0, 0, 0);
  private static final Workload WORK = work(1);

  private final CostModel model =
      new CostModel(new Rates(0, 1, 0, 0, 0, 0), new Rates(0, 0.5, 0, 0, 0, 0), false, true);

  private static Workload work(long shape) {
    return new Workload(1_000, 1_000, 0, 0, 0, 1, shape);
  }

  /** Runs the work as decided, and returns how often that was on the device. */
  private int run(int times, long cpuNanos, long deviceNanos) {
    int onDevice = 0;
    for (int run = 0; run < times; run++) {
      CostModel.Quote quote = model.quote(WORK, 1, true);
      if (quote.withTrials(quote.decide(READY), READY).share() == 1) {
        quote.ranOnDevice(1, deviceNanos);
        onDevice++;
      } else {
        quote.ranOnCpu(1, cpuNanos);
      }
    }
    return onDevice;
  }

  @Test
  void aDeviceThatIsSlowerThanItsRatesLosesThatShapeAlone() {
    assertThat(run(1_000, 1_000, 3_000)).isBetween(1, 10);

    assertThat(model.quote(work(2), 1, true).decide(READY).share()).isEqualTo(1);
    assertThat(model.deviceRates().step()).isGreaterThan(0.5);
  }

  @Test
  void aCpuThatIsFasterThanItsRatesIsFoundOut() {
    assertThat(run(1_000, 200, 500)).isLessThan(100);
  }

  @Test
  void aSlowSpellOfTheCpuMovesNothing() {
    run(100, 500, 2_500);

    assertThat(run(10, 5_000, 2_500)).isZero();
  }

  @Test
  void aClearWinnerIsSeldomLeft() {
    assertThat(run(1_000, 1_000, 500)).isGreaterThan(990);
  }
}
