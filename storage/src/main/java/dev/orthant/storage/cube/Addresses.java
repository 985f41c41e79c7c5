package dev.orthant.storage.cube;

import dev.orthant.model.Area;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** Enumerates an area that is small enough for it. */
public final class Addresses {
  private Addresses() {}

  /** Visits each cell's address in order, with its number from 0. The array is reused. */
  public static void forEach(Area cells, ObjIntConsumer<int[]> visitor) {
    int[][] elements = new int[cells.axes()][];
    Arrays.setAll(elements, axis -> cells.get(axis).toArray());
    int[] ranks = new int[cells.axes()];
    int[] address = cells.firstCell();
    for (int cell = 0, count = (int) cells.cells(); cell < count; cell++) {
      visitor.accept(address, cell);
      for (int axis = address.length - 1; axis >= 0; axis--) {
        ranks[axis] = ranks[axis] + 1 == elements[axis].length ? 0 : ranks[axis] + 1;
        address[axis] = elements[axis][ranks[axis]];
        if (ranks[axis] > 0) {
          break;
        }
      }
    }
  }
}
