package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Literal;
import dev.orthant.model.Area;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.Operator;
import java.util.Arrays;

/**
 * What the planner guesses of some values before it has them.
 *
 * @param density the share of cells that are filled
 * @param spread over how many cells at most one constant or one stored value is spread
 */
public record Estimate(double density, double spread) {
  /** Up to here, the rounding of a sum of spread values stays far below any real difference. */
  private static final double HARMLESS_SPREAD = 1e4;

  static final Estimate EMPTY = new Estimate(0, 0);

  public Estimate {
    density = Math.min(1, density);
  }

  /** Estimates a formula over an area, taking its inputs to be filled in the same cells. */
  public static Estimate of(Expr formula, Area area) {
    if (formula instanceof PlanNode node) {
      return node.estimate();
    }
    if (!(formula instanceof Call call) || call.arguments().isEmpty()) {
      return formula.equals(Literal.NULL) ? EMPTY : new Estimate(1, area.cells(~formula.axes()));
    }
    Estimate[] arguments = new Estimate[call.arguments().size()];
    for (int index = 0; index < arguments.length; index++) {
      arguments[index] = of(call.argument(index), area);
    }
    Estimate any = Arrays.stream(arguments).reduce(Estimate::or).orElseThrow();
    if (call.operation() == Logic.IF) {
      return new Estimate(arguments[0].and(arguments[1]).or(arguments[2]).density, any.spread);
    }
    if (!(call.operation() instanceof Operator operator)) {
      // A function may give a number for nulls, as COS does.
      return new Estimate(any.density, area.cells());
    }
    return switch (operator) {
      case ADD, SUBTRACT, JOIN -> any;
      case MULTIPLY, DIVIDE -> arguments[0].and(arguments[1]);
      default -> new Estimate(arguments[0].and(arguments[1]).density, area.cells());
    };
  }

  /** Whether a sum of these values may be so large that it swallows the stored values in it. */
  public boolean isWidelySpread() {
    return spread > HARMLESS_SPREAD;
  }

  /** Returns the estimate of sums of so many cells each. */
  Estimate summed(double cells) {
    return new Estimate(density * cells, spread);
  }

  private Estimate and(Estimate other) {
    return new Estimate(Math.min(density, other.density), Math.min(spread, other.spread));
  }

  private Estimate or(Estimate other) {
    return new Estimate(Math.max(density, other.density), Math.max(spread, other.spread));
  }
}
