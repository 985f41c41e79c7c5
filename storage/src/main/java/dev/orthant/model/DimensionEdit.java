package dev.orthant.model;

import java.util.Map;

/**
 * Two versions of a dimension, and what its editor said should become of some elements' cells.
 *
 * @param moved from an id before to the id, after, of the element that takes its cells
 * @param dropped the ids, before, of the elements whose cells are cleared
 */
public record DimensionEdit(
    Dimension before, Dimension after, Map<Integer, Integer> moved, ElementSet dropped) {
  public DimensionEdit {
    moved = Map.copyOf(moved);
  }
}
