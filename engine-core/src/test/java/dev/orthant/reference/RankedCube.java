package dev.orthant.reference;

import dev.orthant.model.CubeSchema;
import java.util.List;

/**
 * A generated cube, whose cells are ranked as words are in a dictionary. A total ranks above its
 * base cells, so rules that read only lower cells and earlier cubes have no cycle.
 *
 * @param dimensions the most significant first, which is the measure; not the order of the axes
 */
record RankedCube(CubeSchema schema, List<RankedDimension> dimensions) {
  RankedDimension measure() {
    return dimensions.get(0);
  }

  /** Returns the dimensions in the order of the axes. */
  List<RankedDimension> axes() {
    return schema.dimensions().stream()
        .flatMap(axis -> dimensions.stream().filter(each -> each.dimension().equals(axis)))
        .toList();
  }

  boolean hasTime() {
    return dimensions.stream().anyMatch(RankedDimension::isTime);
  }
}
