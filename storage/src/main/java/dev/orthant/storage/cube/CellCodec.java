package dev.orthant.storage.cube;

import dev.orthant.model.Area;
import dev.orthant.model.Doubles;
import dev.orthant.model.ElementSet;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.column.SparseColumn;
import dev.orthant.storage.column.TextColumn;
import dev.orthant.storage.column.ValueColumn;
import dev.orthant.storage.table.KeyLayout;
import dev.orthant.storage.table.RowBuffer;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.SegmentScan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns lists of cells into compressed segments, and back.
 *
 * <p>A cell's position in a segment is its row times {@link #MAX_MEASURES}, plus its value column.
 * Positions are thus in the order of addresses.
 *
 * @param layout packs a cell's whole address
 * @param measures the elements of the last axis that are value columns; empty if it is a key
 */
record CellCodec(KeyLayout layout, ElementSet measures, int segmentRows) {
  static final int MAX_MEASURES = 32;

  int axes() {
    return layout.columns();
  }

  int keyCount() {
    return measures.isEmpty() ? axes() : axes() - 1;
  }

  int valueCount() {
    return Math.max(1, measures.size());
  }

  int valueColumn(int lastElement) {
    return measures.isEmpty() ? 0 : measures.rank(lastElement);
  }

  Area keyFilter(Area area) {
    return Area.of(keyCount(), area::get);
  }

  RowBuffer newCells(int capacity) {
    return new RowBuffer(layout, CellChanges.LANES, capacity);
  }

  /** Returns the {@code Double} or {@code String} of a row of cells, or null. */
  static @Nullable Object value(RowBuffer cells, int row) {
    return value(cells.lane(CellChanges.VALUE)[row], cells.object(CellChanges.VALUE, row));
  }

  private static @Nullable Object value(double number, @Nullable Object text) {
    return Doubles.isNull(number) ? null : text != null ? text : Double.valueOf(number);
  }

  @Nullable Object get(Segment segment, int[] address) {
    int row = segment.find(Arrays.copyOf(address, keyCount()));
    ValueColumn column = segment.value(valueColumn(address[axes() - 1]));
    return row < 0 ? null : value(column.get(row), column.object(row));
  }

  int position(int row, int[] address) {
    return row * MAX_MEASURES + valueColumn(address[axes() - 1]);
  }

  int elementAt(Segment segment, int position, int axis) {
    return axis < keyCount()
        ? (int) segment.key(axis).get(position / MAX_MEASURES)
        : measures.get(position % MAX_MEASURES);
  }

  /** Encodes sorted, distinct cells as segments of even size. */
  List<Segment> encode(RowBuffer cells) {
    IntArrayList rowStarts = new IntArrayList();
    for (int cell = 0; cell < cells.size(); cell++) {
      if (cell == 0 || measures.isEmpty() || !cells.differOnlyInLastColumn(cell - 1, cell)) {
        rowStarts.add(cell);
      }
    }
    rowStarts.add(cells.size());
    return cutEvenly(
        rowStarts.size() - 1,
        (from, to) -> encode(cells, Arrays.copyOfRange(rowStarts.elements(), from, to + 1)));
  }

  /** Makes as few segments as can hold the rows, each from its rows {@code [from, to)}. */
  List<Segment> cutEvenly(long rows, BiFunction<Integer, Integer, Segment> encoder) {
    long count = (rows + segmentRows - 1) / segmentRows;
    List<Segment> segments = new ArrayList<>();
    for (long index = 0; index < count; index++) {
      segments.add(encoder.apply((int) (rows * index / count), (int) (rows * (index + 1) / count)));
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
        int column = valueColumn(cells.key(cell, axes() - 1));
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

  /** Returns a segment's cells within an area in order, as changes that set them. */
  RowBuffer decode(Segment segment, Area area) {
    int[] columns = filledColumns(segment, area);
    RowBuffer cells = newCells(0);
    Batch batch = new Batch();
    int[][] ids = new int[keyCount()][Batch.SIZE];
    double[][] values = new double[columns.length][Batch.SIZE];
    int[] address = new int[axes()];
    for (SegmentScan scan = scan(segment, area); columns.length > 0 && scan.next(batch); ) {
      for (int axis = 0; axis < ids.length; axis++) {
        segment.key(axis).read(batch, ids[axis]);
      }
      for (int n = 0; n < columns.length; n++) {
        segment.value(columns[n]).read(batch, values[n]);
      }
      for (int i = 0; i < batch.count(); i++) {
        for (int n = 0; n < columns.length; n++) {
          if (!Doubles.isNull(values[n][i])) {
            for (int axis = 0; axis < address.length; axis++) {
              address[axis] = axis < ids.length ? ids[axis][i] : measures.get(columns[n]);
            }
            int cell = CellChanges.append(cells, address, values[n][i], CellChanges.SET);
            if (Double.isNaN(values[n][i])) {
              cells.setObject(
                  CellChanges.VALUE, cell, segment.value(columns[n]).object(batch.row(i)));
            }
          }
        }
      }
    }
    return cells;
  }

  RowBuffer decode(Segment segment) {
    return decode(segment, layout.domain());
  }

  /** Returns the positions of a segment's filled cells within an area, in order. */
  int[] positions(Segment segment, Area area) {
    int[] columns = filledColumns(segment, area);
    if (columns.length == 0) {
      return new int[0];
    }
    IntArrayList positions = new IntArrayList();
    Batch batch = new Batch();
    double[][] values = new double[columns.length][Batch.SIZE];
    for (SegmentScan scan = scan(segment, area); scan.next(batch); ) {
      for (int n = 0; n < columns.length; n++) {
        segment.value(columns[n]).read(batch, values[n]);
      }
      for (int i = 0; i < batch.count(); i++) {
        for (int n = 0; n < columns.length; n++) {
          if (!Doubles.isNull(values[n][i])) {
            positions.add(batch.row(i) * MAX_MEASURES + columns[n]);
          }
        }
      }
    }
    return positions.toIntArray();
  }

  private SegmentScan scan(Segment segment, Area area) {
    return new SegmentScan(segment, 0, segment.rows(), keyFilter(area));
  }

  private int[] filledColumns(Segment segment, Area area) {
    return IntStream.range(0, segment.mayIntersect(area) ? valueCount() : 0)
        .filter(
            column ->
                !segment.value(column).statistics().isEmpty()
                    && (measures.isEmpty() || area.get(axes() - 1).contains(measures.get(column))))
        .toArray();
  }
}
