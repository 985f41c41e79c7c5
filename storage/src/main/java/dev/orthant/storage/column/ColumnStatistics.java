package dev.orthant.storage.column;

/**
 * What is known of the values in a column, or in several.
 *
 * @param mayBeNull false only if no row is null
 * @param bound no magnitude is larger; infinite if there may be text or errors
 * @param scale the decimal places of the scaled integers, or -1 if there are none
 * @param hasRest whether any value has a part beside its scaled integer
 */
public record ColumnStatistics(boolean mayBeNull, double bound, int scale, boolean hasRest) {
  /** The statistics of no rows. */
  public static final ColumnStatistics NONE = new ColumnStatistics(false, 0, -1, false);

  public ColumnStatistics union(ColumnStatistics other) {
    return new ColumnStatistics(
        mayBeNull || other.mayBeNull,
        Math.max(bound, other.bound),
        Math.max(scale, other.scale),
        hasRest || other.hasRest);
  }

  /** Whether every row is null. */
  public boolean isEmpty() {
    return scale < 0 && !hasRest;
  }

  /** Measures the doubles {@code [from, to)}. */
  public static ColumnStatistics ofDoubles(double[] values, int from, int to) {
    // The bits of a magnitude order as it does, with NaN above all.
    long largest = 0;
    int nulls = 0;
    for (int i = from; i < to; i++) {
      long bits = Double.doubleToRawLongBits(values[i]);
      long magnitude = bits & Long.MAX_VALUE;
      largest = magnitude > largest ? magnitude : largest;
      nulls += (int) ((bits & (magnitude - 1)) >>> 63);
    }
    double bound = Double.longBitsToDouble(largest);
    return new ColumnStatistics(
        nulls > 0, Double.isNaN(bound) ? Double.POSITIVE_INFINITY : bound, -1, nulls < to - from);
  }
}
