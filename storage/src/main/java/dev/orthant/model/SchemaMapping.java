package dev.orthant.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows cubes, elements and cells from one version of a schema to another. Not thread-safe. */
public final class SchemaMapping {
  private final Schema from;
  private final Schema to;
  private final Map<Dimension, ElementMapping> known = new HashMap<>();

  public SchemaMapping(Schema from, Schema to) {
    this.from = from;
    this.to = to;
  }

  public Schema from() {
    return from;
  }

  public Schema to() {
    return to;
  }

  /** Returns the cube of the same name, if it has dimensions of the same names. */
  public Optional<CubeSchema> cube(CubeSchema cube) {
    return to.findCube(cube.name())
        .filter(
            other -> other.equals(cube) || other.dimensionNames().equals(cube.dimensionNames()));
  }

  /** Takes a dimension of any cube. The attributes of an attribute cube are followed by name. */
  public ElementMapping elements(Dimension dimension) {
    return known.computeIfAbsent(dimension, this::map);
  }

  /** Returns the mapping of each axis. */
  public List<ElementMapping> axes(CubeSchema cube) {
    return cube.dimensions().stream().map(this::elements).toList();
  }

  /** Returns where a cell is, unless one of its elements is gone. */
  public Optional<int[]> address(CubeSchema cube, int[] address) {
    int[] mapped = new int[address.length];
    for (int axis = 0; axis < mapped.length; axis++) {
      mapped[axis] = elements(cube.dimension(axis)).id(address[axis]);
      if (mapped[axis] < 0) {
        return Optional.empty();
      }
    }
    return Optional.of(mapped);
  }

  private ElementMapping map(Dimension dimension) {
    for (CubeSchema cube : from.cubes()) {
      if (cube.attributesOf().isPresent() && cube.dimension(0).equals(dimension)) {
        return cube(cube)
            .map(other -> ElementMapping.byName(dimension, other.dimension(0)))
            .orElseGet(() -> ElementMapping.toNothing(dimension));
      }
    }
    return to.findDimension(dimension.name())
        .map(other -> ElementMapping.between(dimension, other))
        .orElseGet(() -> ElementMapping.toNothing(dimension));
  }
}
