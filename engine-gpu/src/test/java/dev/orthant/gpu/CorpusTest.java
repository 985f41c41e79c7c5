package dev.orthant.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.orthant.Device;
import dev.orthant.Devices;
import dev.orthant.Settings;
import dev.orthant.connectors.testing.ModelTests;
import dev.orthant.engine.placement.Rates;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Replays the answers recorded from Palo on the device. */
class CorpusTest {
  private static final Path CORPUS =
      Path.of(System.getProperty("orthant.root"), "../shared/conformance/rules");

  @TestFactory
  Stream<DynamicTest> onTheDevice() {
    assumeTrue(Files.isDirectory(CORPUS) || System.getenv("CI") != null, CORPUS + " is absent");
    // Under these rates a scan is split if it can be, and otherwise goes to the device.
    Devices devices =
        OpenCl.devices(
            OpenClDevice::open, new Rates(0, 1, 0, 0, 0, 0), new Rates(0, 0.9, 0, 0, 0, 0));
    Settings settings = Settings.defaults().withDevices(devices);
    List<Path> all = ModelTests.find(CORPUS);
    // Each shape is a kernel to compile, so two files stand for the rest.
    List<Path> few =
        List.of(
            CORPUS.resolve("core-null-arithmetic.json"), CORPUS.resolve("lookup-currency.json"));
    Devices fusing =
        OpenCl.devices(
            device ->
                new OpenClAccelerator(new Driver(device.id()), new Tuning(1, 0, 1 << 20, 1 << 20)));
    return Stream.of(
        dynamicTest("forced", () -> replay(all, settings.withDevice(Device.GPU))),
        dynamicTest(
            "split",
            () -> {
              replay(all, settings.withSegmentRows(4));
              assertThat(OpenCl.usage(devices).splitJobs()).isGreaterThan(all.size());
            }),
        dynamicTest(
            "fused", () -> replay(few, settings.withDevices(fusing).withDevice(Device.GPU))));
  }

  private static void replay(List<Path> files, Settings settings) {
    int withKernels = 0;
    for (Path file : files) {
      long launches = OpenCl.usage(settings.devices()).launches();
      assertThat(ModelTests.run(file, settings).failures()).as("%s", file).isEmpty();
      withKernels += OpenCl.usage(settings.devices()).launches() > launches ? 1 : 0;
    }
    assertThat(withKernels).as("files that ran kernels").isGreaterThan(files.size() / 2);
  }
}
