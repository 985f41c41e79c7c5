package dev.orthant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.placement.Hardware;
import dev.orthant.model.OrthantException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small queries never look for a device, and demanding one that is not there is refused. */
class WithoutDeviceTest {
  private final AtomicInteger searches = new AtomicInteger();

  private Settings settings(Path cache) {
    Accelerator.Provider none =
        () -> {
          searches.incrementAndGet();
          return List.of();
        };
    return Settings.defaults().withDevices(Devices.of(Hardware.of(none, cache)));
  }

  @Test
  void smallQueriesStartNothing(@TempDir Path cache) {
    try (Database sales = SalesModel.open()) {
      Query query =
          sales.with(settings(cache)).query("Sales").rows("Region").where("Measure", "Tax");

      for (int run = 0; run < 1_000; run++) {
        query.run();
      }

      assertThat(query.explain().toText())
          .contains("will run scan", "on cpu: too small to repay a launch");
      assertThat(searches).hasValue(0);
    }
  }

  @Test
  void placingAQueryThatIsTooLargeToRunStillExplainsIt() {
    try (Database database = Orthant.inMemory(Settings.defaults().withMemoryLimit(1 << 20))) {
      database.write(
          transaction -> SalesModel.addSpace(transaction, 3, 20_000).addRules("[] = B: 1"));
      Query all = SalesModel.baseCellsOfSpace(database);

      assertThat(all.includeEmpty().explain().has(Explanation.Kind.CONSTANT)).isTrue();
      assertThat(all.page(0, 10).explain().has(Explanation.Kind.CONSTANT)).isTrue();
    }
  }

  @Test
  void demandingADeviceIsRefused(@TempDir Path cache) {
    try (Database sales = SalesModel.open()) {
      Query query =
          sales.with(settings(cache).withDevice(Device.GPU)).query("Sales").where("Measure", "Tax");

      SalesModel.assertRefused(query::run, OrthantException.Code.NO_DEVICE, "no OpenCL device");
    }
  }
}
