package dev.orthant.cli;

import dev.orthant.Devices;
import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.placement.Hardware;
import dev.orthant.engine.placement.Rates;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** {@code orthant devices}. */
@Command(name = "devices", description = "List the OpenCL devices, and what work costs on each.")
final class DevicesCommand implements Callable<Integer> {
  private final Terminal terminal;

  DevicesCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<Hardware.Report> reports = Devices.system().list();
    Writer out = terminal.out();
    out.write("cpu: " + Runtime.getRuntime().availableProcessors() + " cores\n");
    if (reports.isEmpty()) {
      out.write("gpu: no OpenCL device with double precision\n");
    } else {
      out.write(running(reports.get(0).cpu()) + ", on each core\n");
    }
    String label = "gpu: ";
    for (Hardware.Report report : reports) {
      Accelerator.Description device = report.device();
      out.write(label + device.name() + (device.sharesCores() ? ", on the CPU's cores\n" : "\n"));
      out.write("  " + device.driver() + "\n");
      out.write(running(report.rates()) + "\n");
      out.write(
          String.format(
              Locale.ROOT,
              "  upload %.1f GB/s, compile %.0f ms, keeps up to %,d MB\n",
              1 / report.rates().upload(),
              report.rates().compile() / 1e6,
              device.memory() >> 20));
      label = "unused: ";
    }
    out.flush();
    return ExitCode.OK;
  }

  private static String running(Rates rates) {
    return String.format(
        Locale.ROOT,
        "  launch %.3f ms, step %.3g ns, read %.1f GB/s, group %.3g ns",
        rates.launch() / 1e6,
        rates.step(),
        1 / rates.read(),
        rates.group());
  }
}
