package dev.orthant.storage.cube;

import dev.orthant.model.Area;
import dev.orthant.model.Doubles;
import dev.orthant.storage.table.Parallel;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Some base cells of one version of a cube, numbered in order of address, to be read and written as
 * whole columns. Values are in the encoding of {@link Doubles}.
 */
public sealed interface CellSelection permits FilledCells, EveryCell {
  /** Selects the cells of an area of base cells that hold a number. */
  static CellSelection filled(Cube cube, Area area, Parallel parallel) {
    return FilledCells.of(cube, area, parallel);
  }

  /** Selects every cell of an area of base cells, whose number must fit an {@code int}. */
  static CellSelection every(Cube cube, Area area, Parallel parallel) {
    return EveryCell.of(cube, area, parallel);
  }

  /** Returns the area that the cells were selected from. */
  Area area();

  int size();

  /** Returns those that are in any of the areas. */
  CellSelection inside(List<Area> areas);

  /** Returns those that are in none of the areas. */
  CellSelection outside(List<Area> areas);

  /** Returns the cells' values in a new array. */
  double[] values();

  /** Returns for each cell the product of its elements' weights, given by axis and element id. */
  double[] weights(double[][] ofElements);

  /** Returns the cube with new values in these cells, each finite or null. Any thread may ask. */
  Cube with(IntToDoubleFunction valueOfCell);
}
