package dev.orthant.engine.write;

import dev.orthant.model.Doubles;
import dev.orthant.storage.column.Decimals;

/** Adds up terms so that decimals give their decimal sum: 0.1 + 0.2 - 0.3 is 0. */
final class Sum {
  /** Above this, a double is so coarse that it is near some short decimal by mere chance. */
  private static final double MAX_TIDIED = 1e8;

  private double sum;
  private double lost;
  private double magnitude;

  static double of(double[] values) {
    Sum sum = new Sum();
    for (double value : values) {
      sum.add(value);
    }
    return sum.value();
  }

  static double weighted(double[] values, double[] weights) {
    Sum sum = new Sum();
    for (int cell = 0; cell < values.length; cell++) {
      sum.add(values[cell] * weights[cell]);
    }
    return sum.value();
  }

  /** Returns {@code value * numerator / denominator}, as a short decimal where that is meant. */
  static double share(double value, double numerator, double denominator) {
    // Multiplying first keeps round numbers round, unless it leaves the range of a double.
    double product = value * numerator;
    double share =
        Double.isFinite(product) && Math.abs(product) >= Double.MIN_NORMAL
            ? product / denominator
            : value / denominator * numerator;
    double decimal = nearest(share, Decimals.MAX_SCALE);
    return Math.abs(share) < MAX_TIDIED && Math.abs(decimal - share) <= 2 * Math.ulp(share)
        ? Doubles.present(decimal)
        : share;
  }

  void add(double term) {
    double next = sum + term;
    lost += Math.abs(sum) >= Math.abs(term) ? (sum - next) + term : (term - next) + sum;
    sum = next;
    magnitude += Math.abs(term);
  }

  /**
   * Returns the shortest decimal that differs from the sum by no more than the terms' own noise.
   */
  double value() {
    double value = sum + lost;
    for (int scale = 0; scale <= Decimals.MAX_SCALE; scale++) {
      if (Math.abs(nearest(value, scale) - value) <= 2 * Math.ulp(magnitude)) {
        return Doubles.present(nearest(value, scale));
      }
    }
    return value;
  }

  private static double nearest(double value, int scale) {
    return Math.rint(value * Decimals.powerOfTen(scale)) / Decimals.powerOfTen(scale);
  }
}
