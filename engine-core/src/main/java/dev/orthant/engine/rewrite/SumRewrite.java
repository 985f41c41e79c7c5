package dev.orthant.engine.rewrite;

import dev.orthant.engine.expr.Grouping;
import dev.orthant.engine.plan.PlanNode;
import java.util.Optional;

/** One way to get a node's sums without calculating each of its cells. */
interface SumRewrite {
  /** Returns a node over {@code grouping.result()} with the sums, or nothing if it cannot help. */
  Optional<PlanNode> apply(PlanNode input, Grouping grouping, SumPushDown sums);
}
