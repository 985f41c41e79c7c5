package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.ElementMap;
import java.util.Arrays;
import java.util.List;

/** Says where in a segment the element of each axis is found. */
final class KeyColumns {
  private final int[] columns;
  private final ElementMap[] elementOfKey;

  /** Takes one-to-one coordinates, one for each key column. */
  KeyColumns(List<Coordinate> keys, int axes) {
    columns = new int[axes];
    elementOfKey = new ElementMap[axes];
    Arrays.fill(columns, -1);
    Arrays.fill(elementOfKey, ElementMap.IDENTITY);
    for (int column = 0; column < keys.size(); column++) {
      if (keys.get(column) instanceof Coordinate.Along along) {
        columns[along.axis()] = column;
        elementOfKey[along.axis()] = along.map().inverse();
      }
    }
  }

  /** Returns the key column of an axis, or -1. */
  int column(int axis) {
    return columns[axis];
  }

  ElementMap elementOfKey(int axis) {
    return elementOfKey[axis];
  }
}
