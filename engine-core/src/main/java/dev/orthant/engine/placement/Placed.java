package dev.orthant.engine.placement;

import dev.orthant.engine.cpu.CpuRunner;
import dev.orthant.engine.cpu.Gathering;
import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.storage.table.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs one pipeline where it has been placed, and tells the cost model how long that took. */
final class Placed {
  private final CpuRunner cpu;
  private final Hardware hardware;
  private final Gathering gathering;
  private final CostModel.@Nullable Quote quote;
  private final long start = System.nanoTime();

  /** The CPU has gathered the rows from this share on. */
  private double scannedFrom = 1;

  private long cpuNanos;
  private @Nullable String refusal;

  Placed(CpuRunner cpu, Hardware hardware, Gathering gathering, CostModel.@Nullable Quote quote) {
    this.cpu = cpu;
    this.hardware = hardware;
    this.gathering = gathering;
    this.quote = quote;
  }

  Table onCpu() {
    scanFrom(0);
    Table table = gathering.finish();
    if (quote != null) {
      quote.ranOnCpu(1, nanos());
    }
    return table;
  }

  /** The device takes the first share of the rows, and the CPU the rest at the same time. */
  Table onDevice(Accelerator.Task task, double share) {
    Accelerator.Outcome outcome;
    try {
      outcome = task.run(share, () -> scanFrom(share));
    } catch (DeviceException e) {
      return fallBack(e);
    }
    long finishing = System.nanoTime();
    gathering.adopt(outcome.gathered());
    Table table = gathering.finish();
    finishing = System.nanoTime() - finishing;
    Optional.ofNullable(hardware.model()).ifPresent(model -> model.observe(outcome));
    if (quote != null) {
      quote.ranOnDevice(share, outcome.kernelNanos() + outcome.hostNanos() + finishing);
      if (share < 1) {
        quote.ranOnCpu(1 - share, cpuNanos + finishing);
      }
    }
    return table;
  }

  /** Returns the time since the pipeline was placed. */
  long nanos() {
    return System.nanoTime() - start;
  }

  /** Returns why the device gave up, if it did. */
  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  private Table fallBack(DeviceException fault) {
    hardware.failed(fault);
    refusal = fault.reason();
    scanFrom(0);
    Table table = gathering.finish();
    if (quote != null) {
      quote.failedOnDevice(nanos());
    }
    return table;
  }

  private void scanFrom(double share) {
    if (share < scannedFrom) {
      long began = System.nanoTime();
      cpu.scan(gathering, share, scannedFrom);
      scannedFrom = share;
      cpuNanos += System.nanoTime() - began;
    }
  }
}
