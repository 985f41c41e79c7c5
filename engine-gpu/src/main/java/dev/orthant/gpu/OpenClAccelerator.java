package dev.orthant.gpu;

import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.limits.Budget;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.SegmentScan;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** One OpenCL device, with its kernels and the columns that it holds. */
final class OpenClAccelerator implements Accelerator {
  private static final long PATIENCE_MILLIS = 10;

  /** The buffers that are not columns. */
  enum Use {
    SLICES,
    PARAMETERS,
    STATUS,
    OUTPUT,
    ROUNDED
  }

  final Driver driver;
  final Tuning tuning;
  final Kernels kernels;
  final Residents residents;
  private final Map<Use, Scratch> scratch = new EnumMap<>(Use.class);
  private final ReentrantLock turn = new ReentrantLock();
  private volatile Usage usage = new Usage(0, 0, 0, 0, 0, 0, 0);

  OpenClAccelerator(Driver driver, Tuning tuning) {
    this.driver = driver;
    this.tuning = tuning;
    this.kernels = new Kernels(driver, tuning);
    this.residents = new Residents(driver, tuning.memory());
  }

  @Override
  public Task prepare(Job job) throws DeviceException {
    List<ScanKernel> scans = ScanKernel.of(job, tuning);
    for (ScanKernel scan : scans) {
      kernels.checkBuildable(scan.source());
    }
    return new Task() {
      @Override
      public Setup setup() {
        return setupOf(job, scans);
      }

      @Override
      public Outcome run(double share, Runnable meanwhile) throws DeviceException {
        return execute(job, scans, share, meanwhile);
      }
    };
  }

  @Override
  public boolean isBusy() {
    return turn.isLocked();
  }

  @Override
  public Usage usage() {
    return usage;
  }

  @Override
  public void releaseMemory() {
    turn.lock();
    try {
      residents.clear();
      scratch.values().forEach(Scratch::release);
      count(0, 0, 0, 0, 0);
    } finally {
      turn.unlock();
    }
  }

  @Override
  public void close() {
    releaseMemory();
    kernels.clear();
    driver.close();
  }

  Scratch scratch(Use use) {
    return scratch.computeIfAbsent(use, unused -> new Scratch(driver));
  }

  /** Adds to the usage. */
  void count(
      long launches, long splitJobs, long compilations, long scannedBytes, long kernelNanos) {
    Usage old = usage;
    usage =
        new Usage(
            old.launches() + launches,
            old.splitJobs() + splitJobs,
            old.compilations() + compilations,
            residents.uploadedBytes(),
            old.scannedBytes() + scannedBytes,
            old.kernelNanos() + kernelNanos,
            driver.heldBytes());
  }

  private Setup setupOf(Job job, List<ScanKernel> scans) {
    long all = 0;
    long missing = 0;
    long passing = 0;
    for (ScanKernel scan : scans) {
      boolean isTransient = job.isTransient().test(scan.table());
      for (Segment segment :
          scan.slices(1).stream().map(SegmentScan.Slice::segment).distinct().toList()) {
        for (ScannedRows.Column column : scan.columns()) {
          long bytes = column.bytesIn(segment);
          all += bytes;
          passing += isTransient ? bytes : 0;
          missing += isTransient || residents.has(column.in(segment)) ? 0 : bytes;
        }
      }
    }
    long uncompiled =
        scans.stream().map(ScanKernel::source).distinct().filter(s -> !kernels.has(s)).count();
    return all > tuning.memory()
        ? new Setup((int) uncompiled, 0, all)
        : new Setup((int) uncompiled, missing, passing);
  }

  private Outcome execute(Job job, List<ScanKernel> scans, double share, Runnable meanwhile)
      throws DeviceException {
    awaitTurn(job.budget());
    try {
      return new Execution(this, job).run(scans, share, meanwhile);
    } catch (DeviceException e) {
      if (e.kind() != DeviceException.Kind.UNSUITED) {
        // A failed command may have left any buffer half written.
        releaseMemory();
      }
      throw e;
    } finally {
      residents.launched();
      scratch.values().forEach(Scratch::releaseIfLarge);
      count(0, share < 1 ? 1 : 0, 0, 0, 0);
      turn.unlock();
    }
  }

  @SuppressWarnings("LockNotBeforeTry") // the caller unlocks
  private void awaitTurn(Budget budget) {
    while (true) {
      budget.check();
      try {
        if (turn.tryLock(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      } catch (InterruptedException e) {
        // The budget turns this into a cancellation.
        Thread.currentThread().interrupt();
      }
    }
  }
}
