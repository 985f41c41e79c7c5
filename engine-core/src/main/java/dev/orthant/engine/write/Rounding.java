package dev.orthant.engine.write;

import dev.orthant.model.Doubles;
import dev.orthant.storage.column.Decimals;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Rounds what a write stores to some decimals, or leaves it as it is. */
public record Rounding(OptionalInt decimals) {
  public static final Rounding NONE = new Rounding(OptionalInt.empty());

  public Rounding {
    if (decimals.orElse(0) < 0 || decimals.orElse(0) > Decimals.MAX_SCALE) {
      throw Draft.refused(
          "a write can be rounded to 0 to %d decimals, not %d"
              .formatted(Decimals.MAX_SCALE, decimals.getAsInt()));
    }
  }

  boolean isNone() {
    return decimals.isEmpty();
  }

  /** Rounds one number as it is written, with halves away from zero. */
  public double round(double value) {
    int places = isNone() || !Double.isFinite(value) ? 0 : Decimals.places(value);
    return places >= 0 && places <= decimals.orElse(0)
        ? value
        : BigDecimal.valueOf(value)
            .setScale(decimals.getAsInt(), RoundingMode.HALF_UP)
            .doubleValue();
  }

  /**
   * Rounds parts in place so that their weighted sum is exactly the total: each to the nearest, and
   * then those that lost most, or gained most, by one step. The first of equals goes first.
   *
   * @return false, with the parts as they were, if no such steps reach the total
   */
  boolean apportion(double[] parts, double[] weights, double total) {
    double unit = Decimals.powerOfTen(decimals.getAsInt());
    double[] steps = new double[parts.length];
    Arrays.setAll(steps, part -> Math.rint(parts[part] * unit));
    double missing = Decimals.add(inSteps(total), -Sum.weighted(steps, weights));
    if (missing != 0) {
      double sign = Math.signum(missing);
      double[] claims = new double[parts.length];
      Arrays.setAll(
          claims,
          part -> (parts[part] * unit - steps[part]) * sign * Math.signum(weights[part]) + 0.0);
      int[] order = IntStream.range(0, parts.length).toArray();
      IntArrays.stableSort(order, (a, b) -> Double.compare(claims[b], claims[a]));
      for (int n = 0; n < order.length && missing != 0; n++) {
        double weight = weights[order[n]];
        if (Math.abs(weight) <= Math.abs(missing)) {
          steps[order[n]] += sign * Math.signum(weight);
          missing = Decimals.add(missing, -sign * Math.abs(weight));
        }
      }
    }
    if (missing == 0) {
      Arrays.setAll(parts, part -> Doubles.present(steps[part] / unit));
    }
    return missing == 0;
  }

  private double inSteps(double total) {
    return BigDecimal.valueOf(total).movePointRight(decimals.getAsInt()).doubleValue();
  }
}
