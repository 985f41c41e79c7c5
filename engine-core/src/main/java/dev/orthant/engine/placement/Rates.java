package dev.orthant.engine.placement;

import java.util.stream.DoubleStream;

/**
 * What work costs on one device, in nanoseconds. The CPU's are for one thread.
 *
 * @param launch to run a pipeline of no size
 * @param step for one operation on one row
 * @param read for one byte of compressed columns
 * @param group for one value of the result
 * @param upload for one byte
 * @param compile for one kernel
 */
public record Rates(
    double launch, double step, double read, double group, double upload, double compile) {
  /** Stands in for the CPU until there is a device to compare it with. */
  static final Rates USUAL_CPU = new Rates(10_000, 0.3, 0.05, 5, 0, 0);

  public Rates {
    if (!DoubleStream.of(launch, step, read, group, upload, compile)
        .allMatch(rate -> rate >= 0 && Double.isFinite(rate))) {
      throw new IllegalArgumentException("a rate is a finite time");
    }
  }

  /** Returns the time that does not depend on how many of the rows are taken. */
  double fixed(Workload work) {
    return launch + group * (work.groups() + work.lookedUp());
  }

  double variable(Workload work) {
    return step * work.steps() + read * work.bytes();
  }

  /** Returns these rates with running, but not setting up, slower by a factor. */
  Rates times(double factor) {
    return new Rates(
        launch * factor, step * factor, read * factor, group * factor, upload, compile);
  }

  Rates withSetup(double otherUpload, double otherCompile) {
    return new Rates(launch, step, read, group, otherUpload, otherCompile);
  }
}
