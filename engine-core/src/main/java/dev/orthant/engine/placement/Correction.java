package dev.orthant.engine.placement;

/** How much slower than their estimates some runs were. Not thread-safe. */
final class Correction {
  /** Pauses and cold code make a run slower than usual, but nothing makes it faster. */
  private static final double TRUST_IN_FASTER = 0.6;

  private double factor;

  Correction(double factor) {
    this.factor = factor;
  }

  double factor() {
    return factor;
  }

  /**
   * Moves toward a run's ratio of real to estimated time; if that is higher, by a part of the way.
   */
  void observe(double ratio, double trustInSlower) {
    moveToward(ratio, ratio > factor ? trustInSlower : TRUST_IN_FASTER);
  }

  /** Takes the part of the way to go, from 0 to 1. */
  void moveToward(double ratio, double part) {
    if (ratio > 0 && Double.isFinite(ratio)) {
      factor *= Math.pow(ratio / factor, part);
    }
  }
}
