package dev.orthant.engine.placement;

/** How much slower than their estimates some runs were. Not thread-safe. */
final class Correction {
  /** Pauses and cold code make a run slower than usual, but nothing makes it faster. */
  private static final double TRUST_IN_SLOWER = 0.3;

  private static final double TRUST_IN_FASTER = 0.6;

  private double factor;

  Correction(double factor) {
    this.factor = factor;
  }

  double factor() {
    return factor;
  }

  /** Moves toward a run's ratio of real to estimated time, with a weight from 0 to 1. */
  void observe(double ratio, double weight) {
    if (ratio > 0 && Double.isFinite(ratio)) {
      double trust = ratio > factor ? TRUST_IN_SLOWER : TRUST_IN_FASTER;
      factor *= Math.pow(ratio / factor, weight * trust);
    }
  }
}
