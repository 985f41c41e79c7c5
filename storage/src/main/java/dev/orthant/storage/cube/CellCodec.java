package dev.orthant.storage.cube;

import dev.orthant.model.Area;
import dev.orthant.model.Doubles;
import dev.orthant.model.ElementSet;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.column.SparseColumn;
import dev.orthant.storage.column.TextColumn;
import dev.orthant.storage.table.RowBuffer;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.SegmentScan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns lists of cells into compressed segments, and back.
 *
 * @param measures the elements of the last axis that are value columns; empty if it is a key
 */
record CellCodec(int axes, ElementSet measures, int segmentRows) {
  int keyCount() {
    return measures.isEmpty() ? axes : axes - 1;
  }

  int valueCount() {
    return Math.max(1, measures.size());
  }

  int valueColumn(int lastElement) {
    return measures.isEmpty() ? 0 : measures.rank(lastElement);
  }

  /** Encodes sorted, distinct cells as segments of even size. */
  List<Segment> encode(RowBuffer cells) {
    IntArrayList rowStarts = new IntArrayList();
    for (int cell = 0; cell < cells.size(); cell++) {
      if (cell == 0 || measures.isEmpty() || !cells.differOnlyInLastColumn(cell - 1, cell)) {
        rowStarts.add(cell);
      }
    }
    long rows = rowStarts.size();
    rowStarts.add(cells.size());
    long count = (rows + segmentRows - 1) / segmentRows;
    List<Segment> segments = new ArrayList<>();
    for (long index = 0; index < count; index++) {
      int from = (int) (rows * index / count);
      int to = (int) (rows * (index + 1) / count);
      segments.add(encode(cells, Arrays.copyOfRange(rowStarts.elements(), from, to + 1)));
    }
    return segments;
  }

  /** Encodes the rows whose cells begin at {@code starts}; its last entry ends the last row. */
  private Segment encode(RowBuffer cells, int[] starts) {
    int rows = starts.length - 1;
    List<IntColumn> keys = new ArrayList<>();
    long[] ids = new long[rows];
    for (int axis = 0; axis < keyCount(); axis++) {
      for (int row = 0; row < rows; row++) {
        ids[row] = cells.key(starts[row], axis);
      }
      keys.add(IntColumn.encode(ids, rows));
    }
    if (cells.object(CellChanges.VALUE, starts[0]) != null) {
      List<String> texts =
          Arrays.stream(starts, 0, rows)
              .mapToObj(cell -> String.valueOf(cells.object(CellChanges.VALUE, cell)))
              .toList();
      return new Segment(rows, keys, List.of(new TextColumn(texts)));
    }
    double[][] columns = new double[valueCount()][0];
    double[] values = cells.lane(CellChanges.VALUE);
    for (int row = 0; row < rows; row++) {
      for (int cell = starts[row]; cell < starts[row + 1]; cell++) {
        int column = valueColumn(cells.key(cell, axes - 1));
        if (columns[column].length == 0) {
          columns[column] = new double[rows];
          Arrays.fill(columns[column], Doubles.NULL);
        }
        columns[column][row] = values[cell];
      }
    }
    return new Segment(
        rows,
        keys,
        Arrays.stream(columns)
            .map(column -> column.length == 0 ? SparseColumn.NULLS : Decimals.encode(column, rows))
            .toList());
  }

  /** Appends the segment's cells within the filter, as changes that set them. */
  void decode(Segment segment, Area keyFilter, ElementSet lastAxis, RowBuffer cells) {
    int[] columns =
        IntStream.range(0, valueCount())
            .filter(
                column ->
                    !segment.value(column).statistics().isEmpty()
                        && (measures.isEmpty() || lastAxis.contains(measures.get(column))))
            .toArray();
    Batch batch = new Batch();
    int[][] ids = new int[keyCount()][Batch.SIZE];
    double[][] values = new double[columns.length][Batch.SIZE];
    for (SegmentScan scan = new SegmentScan(segment, 0, segment.rows(), keyFilter);
        scan.next(batch); ) {
      for (int axis = 0; axis < ids.length; axis++) {
        segment.key(axis).read(batch, ids[axis]);
      }
      for (int n = 0; n < columns.length; n++) {
        segment.value(columns[n]).read(batch, values[n]);
      }
      for (int i = 0; i < batch.count(); i++) {
        for (int n = 0; n < columns.length; n++) {
          if (!Doubles.isNull(values[n][i])) {
            int cell = cells.grow(1);
            for (int axis = 0; axis < axes; axis++) {
              cells.setKey(cell, axis, axis < ids.length ? ids[axis][i] : measures.get(columns[n]));
            }
            cells.lane(CellChanges.VALUE)[cell] = values[n][i];
            cells.lane(CellChanges.ACTION)[cell] = CellChanges.SET;
            cells.setObject(
                CellChanges.VALUE, cell, segment.value(columns[n]).object(batch.row(i)));
          }
        }
      }
    }
  }
}
