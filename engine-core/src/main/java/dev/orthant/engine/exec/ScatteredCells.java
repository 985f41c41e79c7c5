package dev.orthant.engine.exec;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.engine.lowering.Piece;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementSet;
import dev.orthant.rules.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a list of cells as one plan. Cells that stand at the same levels of all hierarchies are
 * planned as the smallest area that holds them, and then picked out of it.
 */
public final class ScatteredCells {
  private ScatteredCells() {}

  public static List<Value> read(Calculation calculation, CubeSchema cube, List<int[]> addresses) {
    Catalog catalog = calculation.catalog();
    Value[] values = new Value[addresses.size()];
    Map<IntList, IntArrayList> groups = new LinkedHashMap<>();
    for (int index = 0; index < values.length; index++) {
      int[] address = addresses.get(index);
      if (catalog.isStored(cube, address)) {
        values[index] = catalog.stored(cube, address);
      } else {
        groups
            .computeIfAbsent(kindOf(address, cube, catalog), unused -> new IntArrayList())
            .add(index);
      }
    }
    for (IntArrayList group : groups.values()) {
      Area area =
          Area.of(
              cube.axes(),
              axis ->
                  ElementSet.of(
                      group.intStream().map(index -> addresses.get(index)[axis]).toArray()));
      List<Piece> pieces = calculation.evaluate(cube, area);
      for (int index : group) {
        calculation.budget().check();
        values[index] = calculation.formulas().valueAt(pieces, addresses.get(index));
      }
    }
    return List.of(values);
  }

  private static IntList kindOf(int[] address, CubeSchema cube, Catalog catalog) {
    IntArrayList kind = IntArrayList.of(catalog.ruleFor(cube, address, 0));
    for (int axis = 0; axis < address.length; axis++) {
      kind.add(cube.dimension(axis).hierarchy().level(address[axis]));
    }
    return kind;
  }
}
