package dev.orthant.engine.rewrite;

import dev.orthant.engine.expr.Grouping;
import dev.orthant.engine.plan.Deferred;
import dev.orthant.engine.plan.PlanNode;
import java.util.Optional;

/** Hands a sum to a deferred node, which pushes it on down when it is planned. */
final class SumIntoDeferred implements SumRewrite {
  @Override
  public Optional<PlanNode> apply(PlanNode input, Grouping grouping, SumPushDown sums) {
    return input instanceof Deferred deferred && deferred.grouping() == null
        ? Optional.of(new Deferred(deferred, grouping))
        : Optional.empty();
  }
}
