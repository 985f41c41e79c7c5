package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Axes;
import dev.orthant.model.Consolidation;
import dev.orthant.rules.Type;
import java.util.List;

/** Weights the sums by class of one axis into the elements that were asked for. */
public final class RollUp extends PlanNode {
  private final int axis;
  private final Consolidation consolidation;

  public RollUp(PlanNode input, int axis, Consolidation consolidation) {
    super(
        input.cube(),
        input.area().with(axis, consolidation.targets()),
        List.of(input),
        input.axes() | Axes.of(axis),
        input
            .estimate()
            .summed((double) consolidation.linkCount() / consolidation.targets().size()),
        Type.NUMBER::equals);
    this.axis = axis;
    this.consolidation = consolidation;
  }

  public PlanNode input() {
    return inputs().get(0);
  }

  public int axis() {
    return axis;
  }

  public Consolidation consolidation() {
    return consolidation;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.rollUp(this);
  }
}
