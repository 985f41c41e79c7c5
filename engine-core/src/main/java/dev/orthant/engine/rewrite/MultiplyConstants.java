package dev.orthant.engine.rewrite;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Grouping;
import dev.orthant.engine.plan.Compute;
import dev.orthant.engine.plan.PlanNode;
import dev.orthant.model.Area;
import dev.orthant.rules.function.Operator;
import java.util.Optional;

/** Sums along an axis on which the value does not change by multiplying with the class size. */
final class MultiplyConstants implements SumRewrite {
  @Override
  public Optional<PlanNode> apply(PlanNode input, Grouping grouping, SumPushDown sums) {
    long constantAxes = grouping.mergedAxes() & ~input.axes();
    if (constantAxes == 0) {
      return Optional.empty();
    }
    Area oneOfEachClass =
        Area.of(
            grouping.area().axes(),
            axis ->
                (Axes.contains(constantAxes, axis) ? grouping.result() : grouping.area())
                    .get(axis));
    Expr product = SumPushDown.read(sums.sum(input, grouping.within(oneOfEachClass)));
    for (int axis : Axes.toArray(constantAxes)) {
      product =
          sums.folder()
              .call(
                  Operator.MULTIPLY, product, grouping.classSizes(axis, grouping.area().get(axis)));
    }
    return Optional.of(Compute.of(input.cube(), grouping.result(), product, input.rule(), false));
  }
}
