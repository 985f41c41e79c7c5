package dev.orthant.engine.placement;

/**
 * Where a pipeline runs, and why. An estimate that was not made is NaN.
 *
 * @param share the part of the rows that the device takes
 */
public record Decision(double share, double cpuNanos, double deviceNanos, String reason) {
  static Decision cpu(String reason) {
    return new Decision(0, Double.NaN, Double.NaN, reason);
  }

  Decision instead(double otherShare, String otherReason) {
    return new Decision(otherShare, cpuNanos, deviceNanos, otherReason);
  }
}
