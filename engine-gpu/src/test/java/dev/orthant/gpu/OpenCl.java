package dev.orthant.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.orthant.Devices;
import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.placement.Hardware;
import dev.orthant.engine.placement.Rates;
import java.util.List;

/** The device that tests run on. They are skipped without one, unless {@code CI} is set. */
final class OpenCl {
  private OpenCl() {}

  interface Opener {
    Accelerator open(OpenClDevice device) throws DeviceException;
  }

  static OpenClDevice device() {
    List<OpenClDevice> devices = OpenClProvider.devices();
    assumeTrue(!devices.isEmpty() || System.getenv("CI") != null, "no OpenCL");
    assertThat(devices).as("OpenCL devices").isNotEmpty();
    return devices.get(0);
  }

  static Accelerator.Provider provider(Opener opener) {
    OpenClDevice device = device();
    Accelerator.Found found =
        new Accelerator.Found() {
          @Override
          public Accelerator.Description description() {
            return device.description();
          }

          @Override
          public Accelerator open() throws DeviceException {
            return opener.open(device);
          }
        };
    return () -> List.of(found);
  }

  /** Returns a device of a test's own. Its rates send everything to it, and split nothing. */
  static Devices devices(Opener opener) {
    return devices(opener, new Rates(0, 1, 0, 0, 0, 0), new Rates(0, 0, 0, 0, 0, 0));
  }

  static Devices devices(Opener opener, Rates cpu, Rates device) {
    return Devices.of(Hardware.assuming(provider(opener), cpu, device));
  }

  /** Cuts work as for a GPU, whatever the device is. */
  static Opener likeAGpu(long memory) {
    return device ->
        new OpenClAccelerator(
            new Driver(device.id()), new Tuning(64, Tuning.SLICE_ROWS, 1 << 28, memory));
  }

  static Accelerator.Usage usage(Devices devices) {
    return devices.usage().orElseThrow();
  }
}
