package dev.orthant.engine.rewrite;

import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Grouping;
import dev.orthant.engine.plan.Compute;
import dev.orthant.engine.plan.Estimate;
import dev.orthant.engine.plan.PlanNode;
import dev.orthant.model.Area;
import dev.orthant.rules.Type;
import dev.orthant.rules.function.Operator;
import java.util.Optional;

/**
 * Sums the operands of {@code +} and {@code -} apart, and applies a factor or divisor to the sums
 * of cells that share it.
 */
final class SumThroughLinear implements SumRewrite {
  /**
   * Finer classes must leave this many cells in each, or applying the factor per cell is cheaper.
   */
  private static final int MIN_CELLS_PER_CLASS = 8;

  @Override
  public Optional<PlanNode> apply(PlanNode input, Grouping grouping, SumPushDown sums) {
    if (!(input instanceof Compute compute)) {
      return Optional.empty();
    }
    return new Pusher(compute, sums)
        .push(compute.formula(), grouping)
        .map(
            formula ->
                Compute.of(
                    input.cube(), grouping.result(), formula, compute.rule(), compute.isStep()));
  }

  private record Pusher(Compute compute, SumPushDown sums) {
    /** Returns the formula's sums, if its top is linear. */
    Optional<Expr> push(Expr formula, Grouping grouping) {
      if (formula instanceof PlanNode node) {
        return Optional.of(SumPushDown.read(sums.sum(node, grouping)));
      }
      if (!(formula instanceof Call call && call.operation() instanceof Operator operator)
          || call.argument(0).mayBe(Type.TEXT)
          || call.argument(1).mayBe(Type.TEXT)) {
        return Optional.empty();
      }
      Expr left = call.argument(0);
      Expr right = call.argument(1);
      return switch (operator) {
        case ADD, SUBTRACT ->
            mayCancel(left, right, grouping.area())
                ? Optional.empty()
                : Optional.of(
                    sums.folder().call(operator, sum(left, grouping), sum(right, grouping)));
        case DIVIDE -> scale(operator, left, right, grouping);
        case MULTIPLY ->
            grouping.area().cells(left.axes()) < grouping.area().cells(right.axes())
                ? scale(operator, right, left, grouping)
                : scale(operator, left, right, grouping);
        default -> Optional.empty();
      };
    }

    private Expr sum(Expr formula, Grouping grouping) {
      Optional<Expr> pushed = push(formula, grouping);
      return pushed.isPresent()
          ? pushed.get()
          : SumPushDown.read(sums.sum(node(formula, grouping.area()), grouping));
    }

    private Optional<Expr> scale(Operator operator, Expr term, Expr factor, Grouping grouping) {
      Grouping finer = grouping.keeping(factor.axes());
      boolean refined = finer.mergedAxes() != grouping.mergedAxes();
      if (finer.mergedAxes() == 0 || (refined && !pays(term, finer))) {
        return Optional.empty();
      }
      Expr scaled = sums.folder().call(operator, sum(term, finer), factor);
      return Optional.of(
          refined ? SumPushDown.read(sums.finish(node(scaled, finer.result()), grouping)) : scaled);
    }

    /** In {@code (1 + x) - 1}, the ones must cancel in each cell, before their sums swallow x. */
    private boolean mayCancel(Expr left, Expr right, Area area) {
      boolean rightSpreads = Estimate.of(right, area).isWidelySpread();
      if (!rightSpreads && right.isComplete()) {
        return false;
      }
      boolean leftSpreads = Estimate.of(left, area).isWidelySpread();
      if (leftSpreads ? !rightSpreads : !left.isComplete()) {
        sums.trustDeferredEstimates();
      }
      return leftSpreads && rightSpreads;
    }

    private static boolean pays(Expr term, Grouping finer) {
      double cells = Estimate.of(term, finer.area()).density() * finer.area().cells();
      return cells >= MIN_CELLS_PER_CLASS * finer.result().cells();
    }

    private PlanNode node(Expr formula, Area area) {
      return sums.compute(compute.cube(), area, formula);
    }
  }
}
