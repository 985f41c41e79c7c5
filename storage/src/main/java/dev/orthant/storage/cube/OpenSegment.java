package dev.orthant.storage.cube;

import static dev.orthant.storage.cube.CellCodec.MAX_MEASURES;

import dev.orthant.model.Doubles;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.column.DoubleColumn;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.column.SparseColumn;
import dev.orthant.storage.column.ValueColumn;
import dev.orthant.storage.table.Segment;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A segment of numbers whose cells are read and set by position. Only the columns that are used are
 * decoded. Not thread-safe.
 */
final class OpenSegment {
  private final CellCodec codec;
  private final Segment segment;
  private final List<NewRow> added;
  private final int rows;
  private final double[][] decoded;
  private final BitSet cleared = new BitSet();

  /** An empty row that goes before a row of the segment. Positions count it. */
  record NewRow(int before, IntList key) {}

  OpenSegment(CellCodec codec, Segment segment) {
    this(codec, segment, List.of());
  }

  OpenSegment(CellCodec codec, Segment segment, List<NewRow> added) {
    this.codec = codec;
    this.segment = segment;
    this.added = added;
    this.rows = segment.rows() + added.size();
    this.decoded = new double[codec.valueCount()][0];
  }

  double get(int position) {
    return values(position % MAX_MEASURES)[position / MAX_MEASURES];
  }

  void set(int position, double value) {
    values(position % MAX_MEASURES)[position / MAX_MEASURES] = value;
    if (Doubles.isNull(value)) {
      cleared.set(position / MAX_MEASURES);
    }
  }

  /** Removes empty rows and encodes. If no row came or went, the unused columns are shared. */
  List<Segment> close() {
    BitSet empty = new BitSet();
    cleared.stream().filter(this::isEmpty).forEach(empty::set);
    if (added.isEmpty() && empty.isEmpty()) {
      return List.of(
          segment.withValues(
              IntStream.range(0, decoded.length)
                  .mapToObj(
                      column ->
                          decoded[column].length == 0
                              ? segment.value(column)
                              : Decimals.encode(decoded[column], rows))
                  .toList()));
    }
    int[] kept = new int[rows - empty.cardinality()];
    for (int n = 0, row = 0; n < kept.length; n++, row++) {
      row = empty.nextClearBit(row);
      kept[n] = row;
    }
    double[][] keys = new double[codec.keyCount()][];
    Arrays.setAll(keys, axis -> read(segment.key(axis)::read, row -> row.key.getInt(axis)));
    return codec.cutEvenly(
        kept.length, (from, to) -> encode(keys, Arrays.copyOfRange(kept, from, to)));
  }

  private Segment encode(double[][] keys, int[] some) {
    List<IntColumn> keyColumns = new ArrayList<>();
    long[] ids = new long[some.length];
    for (double[] key : keys) {
      for (int n = 0; n < some.length; n++) {
        ids[n] = (long) key[some[n]];
      }
      keyColumns.add(IntColumn.encode(ids, some.length));
    }
    List<ValueColumn> valueColumns = new ArrayList<>();
    for (int column = 0; column < decoded.length; column++) {
      valueColumns.add(isUnused(column) ? SparseColumn.NULLS : encode(values(column), some));
    }
    return new Segment(some.length, keyColumns, valueColumns);
  }

  private static ValueColumn encode(double[] values, int[] some) {
    double[] picked = new double[some.length];
    for (int n = 0; n < some.length; n++) {
      picked[n] = values[some[n]];
    }
    return Decimals.encode(picked, some.length);
  }

  /** Returns a view with null wherever another version of the same rows has the same number. */
  Segment unlike(OpenSegment other) {
    List<ValueColumn> columns = new ArrayList<>();
    for (int column = 0; column < decoded.length; column++) {
      if (segment.value(column).equals(other.segment.value(column))) {
        columns.add(SparseColumn.NULLS);
        continue;
      }
      double[] mine = values(column);
      double[] theirs = other.values(column);
      for (int row = 0; row < rows; row++) {
        mine[row] = Double.compare(mine[row], theirs[row]) == 0 ? Doubles.NULL : mine[row];
      }
      columns.add(new DoubleColumn(mine, null, 0, rows));
    }
    return segment.withValues(columns);
  }

  private boolean isEmpty(int row) {
    for (int column = 0; column < decoded.length; column++) {
      boolean closed = decoded[column].length == 0 && added.isEmpty();
      if (!isUnused(column)
          && !Doubles.isNull(closed ? segment.value(column).get(row) : values(column)[row])) {
        return false;
      }
    }
    return true;
  }

  private boolean isUnused(int column) {
    return decoded[column].length == 0 && segment.value(column).statistics().isEmpty();
  }

  private double[] values(int column) {
    if (decoded[column].length == 0) {
      decoded[column] = read(segment.value(column)::read, row -> Doubles.NULL);
    }
    return decoded[column];
  }

  private double[] read(BiConsumer<Batch, double[]> column, ToDoubleFunction<NewRow> ofNewRow) {
    double[] values = new double[rows];
    double[] some = new double[Batch.SIZE];
    Batch batch = new Batch();
    for (int from = 0; from < segment.rows(); from += Batch.SIZE) {
      batch.reset(from, Math.min(Batch.SIZE, segment.rows() - from));
      column.accept(batch, some);
      System.arraycopy(some, 0, values, from, batch.count());
    }
    int end = segment.rows();
    for (int n = added.size() - 1; n >= 0; n--) {
      NewRow row = added.get(n);
      System.arraycopy(values, row.before, values, row.before + n + 1, end - row.before);
      values[row.before + n] = ofNewRow.applyAsDouble(row);
      end = row.before;
    }
    return values;
  }
}
