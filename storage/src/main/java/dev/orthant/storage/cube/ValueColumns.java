package dev.orthant.storage.cube;

import static dev.orthant.storage.cube.CellCodec.MAX_MEASURES;

import dev.orthant.model.Doubles;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.column.DoubleColumn;
import dev.orthant.storage.column.SparseColumn;
import dev.orthant.storage.column.ValueColumn;
import dev.orthant.storage.table.Segment;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Derives segments of numbers that keep their keys, and every value column that did not change. */
final class ValueColumns {
  private ValueColumns() {}

  /** Puts the i-th value at the i-th position. A row that this leaves empty is removed. */
  static List<Segment> patch(
      CellCodec codec, Segment segment, int[] positions, IntToDoubleFunction values) {
    double[][] changed = new double[codec.valueCount()][0];
    IntArrayList clearedRows = new IntArrayList();
    for (int i = 0; i < positions.length; i++) {
      int row = positions[i] / MAX_MEASURES;
      int column = positions[i] % MAX_MEASURES;
      if (changed[column].length == 0) {
        changed[column] = read(segment, column);
      }
      changed[column][row] = values.applyAsDouble(i);
      if (Doubles.isNull(changed[column][row])) {
        clearedRows.add(row);
      }
    }
    List<ValueColumn> columns = new ArrayList<>();
    for (int column = 0; column < changed.length; column++) {
      columns.add(
          changed[column].length == 0
              ? segment.value(column)
              : Decimals.encode(changed[column], segment.rows()));
    }
    Segment patched = segment.withValues(columns);
    return clearedRows.intStream().anyMatch(row -> isEmpty(columns, row))
        ? codec.encode(codec.decode(patched))
        : List.of(patched);
  }

  private static boolean isEmpty(List<ValueColumn> columns, int row) {
    for (ValueColumn column : columns) {
      if (!Doubles.isNull(column.get(row))) {
        return false;
      }
    }
    return true;
  }

  /** Returns a segment with null wherever another with the same keys has the same number. */
  static Segment unlike(CellCodec codec, Segment segment, Segment other) {
    List<ValueColumn> columns = new ArrayList<>();
    for (int column = 0; column < codec.valueCount(); column++) {
      if (segment.value(column).equals(other.value(column))) {
        columns.add(SparseColumn.NULLS);
        continue;
      }
      double[] mine = read(segment, column);
      double[] theirs = read(other, column);
      for (int row = 0; row < mine.length; row++) {
        mine[row] = Double.compare(mine[row], theirs[row]) == 0 ? Doubles.NULL : mine[row];
      }
      columns.add(new DoubleColumn(mine, null, 0, mine.length));
    }
    return segment.withValues(columns);
  }

  private static double[] read(Segment segment, int column) {
    double[] values = new double[segment.rows()];
    double[] some = new double[Batch.SIZE];
    Batch batch = new Batch();
    for (int from = 0; from < values.length; from += Batch.SIZE) {
      batch.reset(from, Math.min(Batch.SIZE, values.length - from));
      segment.value(column).read(batch, some);
      System.arraycopy(some, 0, values, from, batch.count());
    }
    return values;
  }
}
