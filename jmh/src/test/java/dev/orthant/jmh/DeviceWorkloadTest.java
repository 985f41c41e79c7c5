package dev.orthant.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.orthant.Devices;
import dev.orthant.engine.device.Accelerator;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The nine queries of the workload, with every pipeline on the OpenCL device. */
class DeviceWorkloadTest {
  private static DeviceBench bench;

  @BeforeAll
  static void load(@TempDir Path folder) throws IOException {
    assumeTrue(System.getenv("CI") != null || !Devices.system().list().isEmpty(), "no OpenCL");
    bench = new DeviceBench(folder, 300_000);
  }

  @AfterAll
  static void close() {
    if (bench != null) {
      bench.close();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.orthant.jmh.DeviceBench#queries")
  void runsOnTheDeviceWithTheAnswerOfTheCpu(PlanningQuery query) {
    long launches = Devices.system().usage().map(Accelerator.Usage::launches).orElse(0L);

    bench.check(query);

    assertThat(Devices.system().usage().orElseThrow().launches()).isGreaterThan(launches);
  }
}
