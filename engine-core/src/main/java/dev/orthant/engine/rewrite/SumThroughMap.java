package dev.orthant.engine.rewrite;

import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.Grouping;
import dev.orthant.engine.plan.Consolidate;
import dev.orthant.engine.plan.PlanNode;
import dev.orthant.engine.plan.Remap;
import dev.orthant.model.Partition;
import java.util.List;
import java.util.Optional;

/** Sums beneath a map, along the axes whose elements the map passes on unchanged. */
final class SumThroughMap implements SumRewrite {
  @Override
  public Optional<PlanNode> apply(PlanNode input, Grouping grouping, SumPushDown sums) {
    if (!(input instanceof Remap map)) {
      return Optional.empty();
    }
    List<Coordinate> coordinates = map.coordinates();
    long read = 0;
    long changed = 0;
    for (Coordinate coordinate : coordinates) {
      if (coordinate instanceof Coordinate.Along along) {
        changed |= along.map().isIdentity() ? read & along.axes() : along.axes();
        read |= along.axes();
      }
    }
    Grouping pushed = grouping.keeping(changed | ~read);
    if (pushed.mergedAxes() == 0) {
      return Optional.empty();
    }
    Grouping below =
        Grouping.of(
            coordinates.size(),
            axis ->
                coordinates.get(axis) instanceof Coordinate.Along along && along.map().isIdentity()
                    ? pushed.partition(along.axis())
                    : Partition.discrete(coordinates.get(axis).image(grouping.area())));
    PlanNode partialSums =
        new Remap(map.cube(), pushed.result(), sums.sum(map.input(), below), coordinates);
    Grouping rest = grouping.within(pushed.result());
    return Optional.of(rest.mergedAxes() == 0 ? partialSums : new Consolidate(partialSums, rest));
  }
}
