package dev.orthant.engine.cpu;

import dev.orthant.model.Doubles;
import dev.orthant.rules.function.Operator;

/**
 * The common operations as loops over vectors; each has its plain twin in {@link Operation#kernel}.
 *
 * <p>Which rows are null or true is unpredictable, so the loops use bit masks and never branch.
 */
final class Vectors {
  private static final long SIGN = Long.MIN_VALUE;
  private static final long NULL_TO_ONE = SIGN ^ Double.doubleToRawLongBits(1);

  private Vectors() {}

  static void add(double[] a, double[] b, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = a[i] + b[i];
    }
  }

  static void subtract(double[] a, double[] b, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = signed(a[i] - b[i], nullSign(a[i]) & nullSign(b[i]));
    }
  }

  static void multiply(double[] a, double[] b, boolean mayBeNull, double[] out, int count) {
    if (mayBeNull) {
      for (int i = 0; i < count; i++) {
        out[i] = signed(a[i] * b[i], nullSign(a[i]) | nullSign(b[i]));
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = Doubles.present(a[i] * b[i]);
      }
    }
  }

  static void divide(double[] a, double[] b, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = select(nonZero(b[i]), signed(a[i] / b[i], nullSign(a[i])), Doubles.NULL);
    }
  }

  static void compare(Operator operator, double[] a, double[] b, double[] out, int count) {
    switch (operator) {
      case LESS -> less(a, b, 0, out, count);
      case GREATER -> less(b, a, 0, out, count);
      case GREATER_OR_EQUAL -> less(a, b, -1, out, count);
      case LESS_OR_EQUAL -> less(b, a, -1, out, count);
      case NOT_EQUAL -> differ(a, b, 0, out, count);
      case EQUAL -> differ(a, b, -1, out, count);
      default -> throw new IllegalArgumentException(operator + " is not a comparison");
    }
  }

  static void choose(
      double[] condition, double[] ifTrue, double[] ifFalse, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = select(nonZero(condition[i]), ifTrue[i], ifFalse[i]);
    }
  }

  static void extreme(double[] a, double[] b, boolean largest, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] =
          signed(
              largest ? Math.max(a[i], b[i]) : Math.min(a[i], b[i]),
              nullSign(a[i]) & nullSign(b[i]));
    }
  }

  static void gather(double[] table, int[] indexes, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = table[indexes[i]];
    }
  }

  /**
   * Adds up {@code [from, to)}, in several chains so that one addition need not wait for the last.
   */
  static double sum(double[] values, int from, int to) {
    double a = Doubles.NULL;
    double b = Doubles.NULL;
    double c = Doubles.NULL;
    double d = Doubles.NULL;
    int i = from;
    for (; i < to - 3; i += 4) {
      a += values[i];
      b += values[i + 1];
      c += values[i + 2];
      d += values[i + 3];
    }
    for (; i < to; i++) {
      a += values[i];
    }
    return (a + b) + (c + d);
  }

  private static void less(double[] a, double[] b, long negate, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = flag((Double.doubleToRawLongBits(Doubles.present(a[i] - b[i])) >> 63) ^ negate);
    }
  }

  private static void differ(double[] a, double[] b, long negate, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = flag(nonZero(a[i] - b[i]) ^ negate);
    }
  }

  /** Returns the sign bit if the value is null, else 0. */
  private static long nullSign(double value) {
    long bits = Double.doubleToRawLongBits(value);
    return bits & -bits & SIGN;
  }

  /** Returns a result as a number, or as null if it is a zero that is given the sign bit. */
  private static double signed(double result, long nullSign) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(Doubles.present(result)) | nullSign);
  }

  /** Returns all ones unless the value is zero or null. */
  private static long nonZero(double value) {
    return -(Double.doubleToRawLongBits(value) & ~SIGN) >> 63;
  }

  private static double select(long mask, double ifSet, double ifClear) {
    long clear = Double.doubleToRawLongBits(ifClear);
    return Double.longBitsToDouble(clear ^ ((clear ^ Double.doubleToRawLongBits(ifSet)) & mask));
  }

  private static double flag(long mask) {
    return Double.longBitsToDouble(SIGN ^ (mask & NULL_TO_ONE));
  }
}
