package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Literal;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import java.util.List;

/** Nodes with disjoint areas, side by side. A cell that none of them has is null. */
public final class Union extends PlanNode {
  private Union(CubeSchema cube, Area area, List<PlanNode> parts) {
    super(
        cube,
        area,
        parts,
        axesOf(area, parts),
        new Estimate(
            parts.stream().mapToDouble(PlanNode::estimatedCells).sum() / area.cells(),
            parts.stream().mapToDouble(part -> part.estimate().spread()).max().orElseThrow()),
        type -> parts.stream().anyMatch(part -> part.mayBe(type)));
  }

  /** Returns the simplest node that gives the parts' values. */
  public static PlanNode of(CubeSchema cube, Area area, List<PlanNode> parts) {
    if (parts.size() == 1 && parts.get(0).area().equals(area)) {
      return parts.get(0);
    }
    List<PlanNode> filled =
        parts.stream()
            .filter(
                part ->
                    !(part instanceof Constant constant && constant.value().equals(Literal.NULL)))
            .toList();
    return filled.isEmpty()
        ? new Constant(cube, area, Literal.NULL, null)
        : new Union(cube, area, filled);
  }

  private static long axesOf(Area area, List<PlanNode> parts) {
    long axes = 0;
    for (PlanNode part : parts) {
      axes |= part.axes();
      for (int axis = 0; axis < area.axes(); axis++) {
        axes |= part.area().get(axis).size() < area.get(axis).size() ? Axes.of(axis) : 0;
      }
    }
    return axes;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.union(this);
  }
}
