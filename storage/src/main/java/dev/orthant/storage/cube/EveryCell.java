package dev.orthant.storage.cube;

import dev.orthant.model.Area;
import dev.orthant.model.Doubles;
import dev.orthant.storage.table.Parallel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;

/** Cells of an area, filled or not, as one bit for each cell of the area in order of address. */
final class EveryCell implements CellSelection {
  private final Cube cube;
  private final Area area;
  private final BitSet selected;
  private final Parallel parallel;

  private EveryCell(Cube cube, Area area, BitSet selected, Parallel parallel) {
    this.cube = cube;
    this.area = area;
    this.selected = selected;
    this.parallel = parallel;
  }

  static EveryCell of(Cube cube, Area area, Parallel parallel) {
    BitSet all = new BitSet();
    all.set(0, Math.toIntExact((long) area.cells()));
    return new EveryCell(cube, area, all, parallel);
  }

  @Override
  public Area area() {
    return area;
  }

  @Override
  public int size() {
    return selected.cardinality();
  }

  @Override
  public CellSelection inside(List<Area> areas) {
    BitSet kept = bitsOf(areas);
    kept.and(selected);
    return new EveryCell(cube, area, kept, parallel);
  }

  @Override
  public CellSelection outside(List<Area> areas) {
    BitSet kept = (BitSet) selected.clone();
    kept.andNot(bitsOf(areas));
    return new EveryCell(cube, area, kept, parallel);
  }

  private BitSet bitsOf(List<Area> areas) {
    BitSet bits = new BitSet();
    for (Area other : areas) {
      Addresses.forEach(area.intersect(other), (address, unused) -> bits.set(bitOf(address)));
    }
    return bits;
  }

  private int bitOf(int[] address) {
    int bit = 0;
    for (int axis = 0; axis < address.length; axis++) {
      bit = bit * area.get(axis).size() + area.get(axis).rank(address[axis]);
    }
    return bit;
  }

  @Override
  public double[] values() {
    double[] all = new double[(int) area.cells()];
    Arrays.fill(all, Doubles.NULL);
    cube.numbers().forEach(area, (address, value) -> all[bitOf(address)] = value);
    return size() == all.length ? all : selected.stream().mapToDouble(bit -> all[bit]).toArray();
  }

  @Override
  public double[] weights(double[][] ofElements) {
    double[] weights = new double[size()];
    forEachSelected(
        (address, cell) -> {
          weights[cell] = 1;
          for (int axis = 0; axis < address.length; axis++) {
            weights[cell] *= ofElements[axis][address[axis]];
          }
        });
    return weights;
  }

  @Override
  public Cube with(IntToDoubleFunction valueOfCell) {
    CellChanges changes = new CellChanges(cube);
    forEachSelected(
        (address, cell) -> {
          double value = valueOfCell.applyAsDouble(cell);
          if (Doubles.isNull(value)) {
            changes.clear(address);
          } else {
            changes.set(address, value);
          }
        });
    return cube.with(List.of(changes), CellChanges.DuplicatePolicy.SUM, parallel);
  }

  /** Visits each selected cell's address, which is reused, with the cell's number. */
  private void forEachSelected(ObjIntConsumer<int[]> visitor) {
    int[] next = {0};
    Addresses.forEach(
        area,
        (address, bit) -> {
          if (selected.get(bit)) {
            visitor.accept(address, next[0]++);
          }
        });
  }
}
