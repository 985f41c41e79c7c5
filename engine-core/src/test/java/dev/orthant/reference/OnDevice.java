package dev.orthant.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.orthant.Device;
import dev.orthant.Devices;
import dev.orthant.Settings;
import dev.orthant.engine.placement.Hardware;
import dev.orthant.engine.placement.Rates;
import java.time.Duration;

/**
 * Moves the property test onto an OpenCL device, if {@code -Dorthant.device=true}. {@code
 * engine-gpu} runs it so.
 */
final class OnDevice {
  private static final boolean ASKED = Boolean.getBoolean("orthant.device");

  /** Under these rates a scan is split if it can be, and otherwise goes to the device. */
  private static final Devices DEVICES =
      ASKED
          ? Devices.of(
              Hardware.assuming(
                  Hardware::findInstalled,
                  new Rates(0, 1, 0, 0, 0, 0),
                  new Rates(0, 0.9, 0, 0, 0, 0)))
          : Devices.system();

  private OnDevice() {}

  /** Forces the device for whole segments, and splits the scans of tiny ones. */
  static Settings ifAsked(Settings settings) {
    boolean tiny = settings.segmentRows() < Settings.defaults().segmentRows();
    return ASKED
        ? settings
            .withDevices(DEVICES)
            .withDevice(tiny ? Device.AUTO : Device.GPU)
            .withTimeLimit(Duration.ofMinutes(10))
        : settings;
  }

  static void assumeThere() {
    assumeTrue(!ASKED || DEVICES.usage().isPresent() || System.getenv("CI") != null, "no OpenCL");
  }

  /** Takes the number of seeds, since one alone may have nothing to split. */
  static void assertKernelsRan(int seeds) {
    if (ASKED && seeds > 1) {
      assertThat(DEVICES.usage().orElseThrow().launches()).isPositive();
      assertThat(DEVICES.usage().orElseThrow().splitJobs()).isPositive();
    }
  }
}
