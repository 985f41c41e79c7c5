package dev.orthant.engine.catalog;

import dev.orthant.model.Area;
import dev.orthant.model.Hierarchy;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Steps through base cells beneath one consolidated cell, with the weight that each has in it. */
public final class WeightedCells {
  private final int[][] elements;
  private final List<Int2DoubleOpenHashMap> weights = new ArrayList<>();
  private final int[] indexes;
  private final int[] address;
  private boolean started;

  /** Takes a total of one cell, and a part of its leaves. */
  public WeightedCells(Region.Total total, Area part) {
    this.elements = new int[part.axes()][];
    this.indexes = new int[part.axes()];
    this.address = part.firstCell();
    for (int axis = 0; axis < part.axes(); axis++) {
      elements[axis] = part.get(axis).toArray();
      Hierarchy.Leaves leaves =
          total.cube().dimension(axis).hierarchy().leaves(total.area().get(axis).first());
      Int2DoubleOpenHashMap byLeaf = new Int2DoubleOpenHashMap(leaves.size());
      IntStream.range(0, leaves.size())
          .forEach(index -> byLeaf.put(leaves.id(index), leaves.weight(index)));
      weights.add(byLeaf);
    }
  }

  /** Moves to the next cell in the order of ids, and returns false if there is none. */
  public boolean next() {
    if (!started) {
      started = true;
      return true;
    }
    for (int axis = address.length - 1; axis >= 0; axis--) {
      indexes[axis] = (indexes[axis] + 1) % elements[axis].length;
      address[axis] = elements[axis][indexes[axis]];
      if (indexes[axis] > 0) {
        return true;
      }
    }
    return false;
  }

  /** Returns the current cell, in an array that the next step changes. */
  public int[] address() {
    return address;
  }

  public double weight() {
    double weight = 1;
    for (int axis = 0; axis < address.length; axis++) {
      weight *= weights.get(axis).get(address[axis]);
    }
    return weight;
  }
}
