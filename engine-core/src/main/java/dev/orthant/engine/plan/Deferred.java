package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Grouping;
import dev.orthant.rules.Rule;
import dev.orthant.rules.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule's region, or its sums, to be planned when execution reaches it. */
public final class Deferred extends PlanNode {
  private final Demand demand;
  private final @Nullable Grouping grouping;

  public Deferred(Demand demand, Estimate estimate) {
    super(
        demand.region().cube(),
        demand.region().area(),
        List.of(),
        -1L,
        estimate,
        type -> !demand.checked() || type == demand.region().type());
    this.demand = demand;
    this.grouping = null;
  }

  /** Stands for the sums of deferred values, so that they can be pushed on down later. */
  public Deferred(Deferred values, Grouping grouping) {
    super(
        values.cube(),
        grouping.result(),
        List.of(),
        -1L,
        values.estimate().summed(grouping.area().cells() / grouping.result().cells()),
        Type.NUMBER::equals);
    this.demand = values.demand;
    this.grouping = grouping;
  }

  public Demand demand() {
    return demand;
  }

  public @Nullable Grouping grouping() {
    return grouping;
  }

  @Override
  public Rule rule() {
    return demand.region().rule();
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.deferred(this);
  }
}
