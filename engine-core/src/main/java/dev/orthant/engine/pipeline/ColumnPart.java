package dev.orthant.engine.pipeline;

import dev.orthant.engine.expr.Expr;
import dev.orthant.rules.Type;

/** One of the parts into which {@link ExactSums} takes a column's numbers. */
public record ColumnPart(Filled column, Part part, int scale) implements Expr {
  /**
   * A value is its {@code SCALED} and {@code REST} parts, or its {@code FRACTION} and {@code
   * WHOLE}.
   */
  public enum Part {
    /** The decimal, times ten to the scale. */
    SCALED,
    /** What is not a decimal. */
    REST,
    /** The decimal less a whole number near it, times ten to the scale. */
    FRACTION,
    /** That whole number, and what is not a decimal. */
    WHOLE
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
