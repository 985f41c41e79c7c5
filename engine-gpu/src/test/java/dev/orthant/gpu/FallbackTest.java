package dev.orthant.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.Database;
import dev.orthant.Device;
import dev.orthant.Devices;
import dev.orthant.Settings;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.placement.Hardware;
import dev.orthant.engine.placement.Rates;
import dev.orthant.rules.Operation.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_device_id;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When the device fails, the CPU gives the answer, and the reason is logged once. */
class FallbackTest {
  private final Logger logger = Logger.getLogger(Hardware.class.getName());
  private final List<String> logged = new ArrayList<>();

  private interface Faulty {
    Driver of(cl_device_id id) throws DeviceException;
  }

  @BeforeEach
  void listen() {
    logger.setFilter(
        entry -> {
          logged.add(entry.getMessage());
          return false;
        });
  }

  @AfterEach
  void stopListening() {
    logger.setFilter(null);
  }

  @Test
  void whenAnAllocationFails() {
    assertFallsBack(
        id ->
            new Driver(id) {
              @Override
              Buffer allocate(long bytes) throws DeviceException {
                return super.allocate(bytes < 1 << 20 ? bytes : Long.MAX_VALUE / 2);
              }
            },
        "allocating memory failed with CL_INVALID_BUFFER_SIZE");
  }

  @Test
  void whenABuildFails() {
    // A driver may print its compiler's errors, so this one fails for want of a kernel to run.
    assertFallsBack(
        id ->
            new Driver(id) {
              @Override
              Kernel build(String source) throws DeviceException {
                return super.build("kernel void other() {}");
              }
            },
        "building a kernel failed");
  }

  @Test
  void whenTheDeviceIsLostWhileTheCpuScansItsShare() {
    assertFallsBack(
        id ->
            new Driver(id) {
              @Override
              void read(Buffer buffer, long position, Pointer data, long bytes)
                  throws DeviceException {
                check("reading from the device", CL.CL_DEVICE_NOT_AVAILABLE);
              }
            },
        "reading from the device failed with CL_DEVICE_NOT_AVAILABLE");
  }

  private void assertFallsBack(Faulty driver, String reason) {
    Rates even = new Rates(0, 1, 0, 0, 0, 0);
    for (Device mode : List.of(Device.GPU, Device.AUTO)) {
      logged.clear();
      Devices devices =
          OpenCl.devices(
              device -> new OpenClAccelerator(driver.of(device.id()), Tuning.of(device)),
              even,
              even);
      Settings settings =
          Settings.defaults().withSegmentRows(64).withDevices(devices).withDevice(mode);
      try (Database ledger = Ledger.open(settings, 900)) {
        for (String measure : List.of("Units", "Huge", "Units")) {
          assertThat(Ledger.values(Ledger.byMonth(ledger, measure)))
              .isEqualTo(Ledger.values(Ledger.byMonth(Ledger.onCpu(ledger), measure)));
        }
        assertThat(OpenCl.usage(devices).heldBytes()).isZero();
      }
      assertThat(logged).singleElement().asString().contains(reason);
    }
  }
}
