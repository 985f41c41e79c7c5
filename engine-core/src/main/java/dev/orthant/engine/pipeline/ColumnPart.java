package dev.orthant.engine.pipeline;

import dev.orthant.engine.expr.Expr;
import dev.orthant.model.Doubles;
import dev.orthant.rules.Type;

/** One of the parts into which {@link ExactSums} takes a column's numbers. */
public record ColumnPart(Filled column, Part part, int scale) implements Expr {
  /**
   * A value is its {@code SCALED} and {@code REST} parts, or its {@code FRACTION}, {@code WHOLE}
   * and {@code HIGH}.
   */
  public enum Part {
    /** The decimal, times ten to the scale. */
    SCALED,
    /** What is not a decimal. */
    REST,
    /** The decimal less a whole number near it, times ten to the scale. */
    FRACTION,
    /** That whole number and what is not a decimal, less the high part. */
    WHOLE,
    /** The multiple of 2^26 nearest to those two, so that sums of each part fit a double. */
    HIGH
  }

  /** Returns a decimal as a whole number of units, or as it is if the unit is 0. */
  public static double scaled(double value, double unit) {
    return unit == 0 ? value : Math.rint(value * unit);
  }

  /** Returns the {@code HIGH} part of a number. */
  public static double high(double whole) {
    return Double.isFinite(whole) ? Math.rint(whole * 0x1p-26) * 0x1p26 : Doubles.NULL;
  }

  @Override
  public long axes() {
    return column.axes();
  }

  @Override
  public boolean mayBe(Type type) {
    return column.mayBe(type);
  }
}
