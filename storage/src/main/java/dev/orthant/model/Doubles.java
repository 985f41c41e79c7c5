package dev.orthant.model;

/**
 * How a {@code double} stands for a cell's value in columns and kernels.
 *
 * <p>Null is negative zero, and a real zero is always positive. IEEE addition then does what the
 * rule language asks: null plus a number is that number, and a sum is null only if all its terms
 * are. A value that is not finite stands for text or an error, which is kept beside it.
 */
public final class Doubles {
  public static final double NULL = -0.0;

  private Doubles() {}

  public static boolean isNull(double value) {
    return Double.doubleToRawLongBits(value) == Long.MIN_VALUE;
  }

  /** Returns the result of a calculation as a number, so that a zero is not taken for null. */
  public static double present(double value) {
    return value + 0.0;
  }
}
