package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import java.util.List;

/**
 * Reads another node at other addresses: fixed, shifted, broadcast or mapped by name. Plans call
 * this node Map.
 */
public final class Remap extends PlanNode {
  private final List<Coordinate> coordinates;

  /** Takes a coordinate for each axis of the input. Every cell of the area maps into the input. */
  public Remap(CubeSchema cube, Area area, PlanNode input, List<Coordinate> coordinates) {
    super(
        cube,
        area,
        List.of(input),
        axesRead(input, coordinates),
        new Estimate(
            input.estimate().density(),
            input.estimate().spread() * Math.max(1, area.cells() / input.area().cells())),
        input::mayBe);
    this.coordinates = List.copyOf(coordinates);
  }

  private static long axesRead(PlanNode input, List<Coordinate> coordinates) {
    long axes = 0;
    for (int axis : Axes.toArray(input.axes())) {
      axes |= coordinates.get(axis).axes();
    }
    return axes;
  }

  public PlanNode input() {
    return inputs().get(0);
  }

  public List<Coordinate> coordinates() {
    return coordinates;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.remap(this);
  }
}
