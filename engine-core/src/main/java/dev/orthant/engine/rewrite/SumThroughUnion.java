package dev.orthant.engine.rewrite;

import dev.orthant.engine.expr.Grouping;
import dev.orthant.engine.plan.Consolidate;
import dev.orthant.engine.plan.PlanNode;
import dev.orthant.engine.plan.Union;
import dev.orthant.model.Area;
import java.util.List;
import java.util.Optional;

/** Sums each part of a union on its own, and then the sums of classes that span several parts. */
final class SumThroughUnion implements SumRewrite {
  @Override
  public Optional<PlanNode> apply(PlanNode input, Grouping grouping, SumPushDown sums) {
    if (!(input instanceof Union)) {
      return Optional.empty();
    }
    Area area = grouping.area();
    List<PlanNode> parts =
        input.inputs().stream()
            .filter(part -> part.area().intersects(area))
            .map(part -> sums.sum(part, grouping.within(part.area().intersect(area))))
            .toList();
    if (parts.stream().allMatch(part -> grouping.result().containsAll(part.area()))) {
      return Optional.of(Union.of(input.cube(), grouping.result(), parts));
    }
    return Optional.of(new Consolidate(Union.of(input.cube(), area, parts), grouping));
  }
}
