package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Grouping;
import dev.orthant.rules.Type;
import java.util.List;

/** Adds up cells by class, without weights. A sum stands at its classes' representatives. */
public final class Consolidate extends PlanNode {
  private final Grouping grouping;

  public Consolidate(PlanNode input, Grouping grouping) {
    super(
        input.cube(),
        grouping.result(),
        List.of(input),
        input.axes() | grouping.mergedAxes(),
        input.estimate().summed(grouping.area().cells() / grouping.result().cells()),
        Type.NUMBER::equals);
    this.grouping = grouping;
  }

  public PlanNode input() {
    return inputs().get(0);
  }

  public Grouping grouping() {
    return grouping;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.consolidate(this);
  }
}
