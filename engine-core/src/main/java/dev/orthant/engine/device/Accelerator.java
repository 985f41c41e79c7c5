package dev.orthant.engine.device;

import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.storage.table.Table;
import java.util.List;
import java.util.function.Predicate;

/** A device that runs pipelines of numbers and nulls. Thread-safe; it runs one job at a time. */
public interface Accelerator extends AutoCloseable {
  /** Finds devices. Loading a provider must start nothing. */
  interface Provider {
    /** Returns the usable devices, the most promising first. This may take a second. */
    List<Found> find();
  }

  /** A device that is not in use yet. */
  interface Found {
    Description description();

    Accelerator open() throws DeviceException;
  }

  /**
   * What a device is.
   *
   * @param memory the bytes of columns that it may keep
   * @param sharesCores whether it runs on the CPU's own cores, so that splitting gains nothing
   */
  record Description(String name, String driver, long memory, boolean sharesCores) {}

  /**
   * A pipeline whose outputs are plain lanes, with no text or error among its inputs.
   *
   * @param bySlot whether to return {@link Gathered.Sums}
   * @param isTransient tells the tables that are not worth keeping on the device
   */
  record Job(Pipeline lanes, boolean bySlot, Predicate<Table> isTransient, Budget budget) {}

  /** A job that the device can run. Preparing it has neither compiled nor uploaded anything. */
  interface Task {
    Setup setup();

    /**
     * Runs the job on the first part of each scan, as {@link Pipeline.Branch#cut} divides it.
     *
     * @param meanwhile runs on the calling thread while the device works, at most once
     */
    Outcome run(double share, Runnable meanwhile) throws DeviceException;
  }

  /**
   * What must happen before a job's kernels can run.
   *
   * @param keptBytes are uploaded once, and serve later jobs too
   * @param streamedBytes are uploaded for every run
   */
  record Setup(int compilations, long keptBytes, long streamedBytes) {}

  /**
   * A job's result, and where the time went.
   *
   * @param kernelNanos by the device's own clock
   * @param hostNanos all else, but for compiling, uploading and the caller's own work
   */
  record Outcome(
      Gathered gathered,
      int compilations,
      long compileNanos,
      long uploadedBytes,
      long uploadNanos,
      long kernelNanos,
      long hostNanos) {}

  /**
   * What a device has done since it was opened, and what it holds.
   *
   * @param splitJobs those of which the CPU took a part
   * @param scannedBytes of the columns that kernels have read
   */
  record Usage(
      long launches,
      long splitJobs,
      long compilations,
      long uploadedBytes,
      long scannedBytes,
      long kernelNanos,
      long heldBytes) {}

  /** Throws if the device cannot run such a job. */
  Task prepare(Job job) throws DeviceException;

  boolean isBusy();

  Usage usage();

  /** Frees the device's memory. Later jobs upload what they need again. */
  void releaseMemory();

  /** Frees all that the driver holds. No job may follow. */
  @Override
  void close();
}
