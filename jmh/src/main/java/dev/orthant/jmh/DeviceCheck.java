package dev.orthant.jmh;

import static java.util.Objects.requireNonNull;

import dev.orthant.Device;
import dev.orthant.Devices;
import dev.orthant.Query;
import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.placement.Hardware;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Checks the OpenCL path against the CPU's answers, and times both and {@code auto}, at each size.
 */
public final class DeviceCheck {
  private static final String USAGE = "usage: jmh/devices [--quick] [ROWS...]";
  private static final List<Long> SWEEP =
      List.of(1_000L, 10_000L, 100_000L, 1_000_000L, 10_000_000L);

  private final Timer timer;
  private final Path folder;

  private DeviceCheck(boolean quick, Path folder) {
    this.timer = new Timer(quick);
    this.folder = folder;
  }

  public static void main(String[] words) throws IOException, RunnerException {
    List<String> sizes = new ArrayList<>(List.of(words));
    boolean quick = sizes.remove("--quick");
    if (!sizes.stream().allMatch(size -> size.matches("[1-9][0-9]{2,9}"))) {
      System.err.println("ROWS is a whole number from 100 on\n" + USAGE);
      System.exit(2);
    }
    List<Hardware.Report> devices = Devices.system().list();
    if (devices.isEmpty()) {
      System.err.println("there is no OpenCL device with double precision");
      System.exit(1);
    }
    System.out.println(devices.get(0));
    System.out.println(
        Runtime.getRuntime().availableProcessors() + " cores, Java " + Runtime.version());
    Path folder = Files.createTempDirectory("orthant-devices");
    try {
      DeviceCheck check = new DeviceCheck(quick, folder);
      for (long rows : sizes.isEmpty() ? SWEEP : sizes.stream().map(Long::valueOf).toList()) {
        check.run(rows);
      }
    } finally {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
  }

  private void run(long rows) throws IOException, RunnerException {
    try (DeviceBench bench = new DeviceBench(folder, rows)) {
      bench.share();
      DeviceBench.queries().forEach(bench::check);
      print("%n%,d rows: every pipeline ran on the device, with the CPU's answers", rows);
      print(
          "%-12s %9s %9s %9s %8s %10s %12s",
          "query", "cpu ms", "gpu ms", "auto ms", "cpu/gpu", "auto/best", "kernel GB/s");
      timer.warmUpDevices(DeviceBench.queries());
      double speedUps = 0;
      double regrets = 0;
      for (PlanningQuery query : DeviceBench.queries()) {
        Map<Device, Double> millis = timer.onEachDevice(query);
        double cpu = requireNonNull(millis.get(Device.CPU));
        double gpu = requireNonNull(millis.get(Device.GPU));
        double auto = requireNonNull(millis.get(Device.AUTO));
        double regret = auto / Math.min(cpu, gpu);
        print(
            "%-12s %9.3f %9.3f %9.3f %8.2f %10.2f %12.2f",
            query.label(),
            cpu,
            gpu,
            auto,
            cpu / gpu,
            regret,
            bandwidth(bench.query(query, Device.GPU)));
        speedUps += Math.log(cpu / gpu) / DeviceBench.queries().size();
        regrets += Math.log(regret) / DeviceBench.queries().size();
      }
      print("%-42s %8.2f %10.2f", "geometric mean", Math.exp(speedUps), Math.exp(regrets));
    }
  }

  /**
   * Returns the bytes of columns that a query's kernels read in a nanosecond of the device's clock.
   */
  private static double bandwidth(Query query) {
    Accelerator.Usage before = Devices.system().usage().orElseThrow();
    query.run();
    Accelerator.Usage after = Devices.system().usage().orElseThrow();
    return (double) (after.scannedBytes() - before.scannedBytes())
        / (after.kernelNanos() - before.kernelNanos());
  }

  @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
