package dev.orthant.storage.cube;

import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Doubles;
import dev.orthant.model.ElementSet;
import dev.orthant.model.OrthantException;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.table.KeyLayout;
import dev.orthant.storage.table.Parallel;
import dev.orthant.storage.table.RowBuffer;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.SortedRuns;
import dev.orthant.storage.table.Table;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cube's numbers, or its texts, as a table with a key column for each dimension.
 *
 * <p>If the last dimension is small, its leaves are value columns instead, so that a rule over
 * several measures reads aligned arrays.
 */
public final class CellTable {
  private static final int MAX_MEASURE_COLUMNS = 32;

  /** A load is merged in ranges of this many segments, so that few segments are part-filled. */
  private static final int SEGMENTS_PER_RANGE = 4;

  private final CubeSchema schema;
  private final KeyLayout cellLayout;
  private final CellCodec codec;
  private final Table table;

  /** Receives stored numbers. The address is reused for the next one. */
  @FunctionalInterface
  public interface Visitor {
    void cell(int[] address, double value);
  }

  private CellTable(
      CubeSchema schema, KeyLayout cellLayout, CellCodec codec, List<Segment> segments) {
    this.schema = schema;
    this.cellLayout = cellLayout;
    this.codec = codec;
    this.table = new Table(codec.keyCount(), codec.valueCount(), segments);
  }

  static CellTable ofNumbers(CubeSchema schema, int segmentRows) {
    ElementSet last = schema.base().get(schema.axes() - 1);
    ElementSet measures =
        schema.axes() > 1 && last.size() <= MAX_MEASURE_COLUMNS ? last : ElementSet.EMPTY;
    return new CellTable(
        schema,
        new KeyLayout(schema.base()),
        new CellCodec(schema.axes(), measures, segmentRows),
        List.of());
  }

  static CellTable ofTexts(CubeSchema schema, int segmentRows) {
    return new CellTable(
        schema,
        new KeyLayout(schema.all()),
        new CellCodec(schema.axes(), ElementSet.EMPTY, segmentRows),
        List.of());
  }

  /** Returns the table, whose key columns are the cube's first axes. */
  public Table table() {
    return table;
  }

  /** Whether the elements of the last axis are value columns, and not a key column. */
  public boolean hasMeasureColumns() {
    return table.keyCount() < schema.axes();
  }

  /** Returns the value column of the cells that have this element on the last axis. */
  public int valueColumn(int lastElement) {
    return codec.valueColumn(lastElement);
  }

  /** Returns the sets that an area asks of the key columns. */
  public Area keyFilter(Area area) {
    return Area.of(table.keyCount(), area::get);
  }

  /** Visits the numbers that are stored within an area of base cells. */
  public void forEach(Area area, Visitor visitor) {
    Area filter = keyFilter(area);
    ElementSet lastAxis = area.get(area.axes() - 1);
    for (Segment segment : table.segments()) {
      if (segment.mayIntersect(filter)) {
        RowBuffer cells = new RowBuffer(cellLayout, CellChanges.LANES, 0);
        codec.decode(segment, filter, lastAxis, cells);
        int[] address = new int[area.axes()];
        for (int row = 0; row < cells.size(); row++) {
          for (int axis = 0; axis < address.length; axis++) {
            address[axis] = cells.key(row, axis);
          }
          visitor.cell(address, cells.lane(CellChanges.VALUE)[row]);
        }
      }
    }
  }

  KeyLayout cellLayout() {
    return cellLayout;
  }

  @Nullable Object get(int[] address) {
    Object found =
        table.find(
            Arrays.copyOf(address, table.keyCount()), valueColumn(address[address.length - 1]));
    return found instanceof Double number && Doubles.isNull(number) ? null : found;
  }

  /** Rewrites the segments that the sorted runs of changes touch. */
  CellTable with(
      List<RowBuffer> changes,
      CellChanges.DuplicatePolicy duplicates,
      boolean storesZeros,
      Parallel parallel) {
    if (changes.isEmpty()) {
      return this;
    }
    List<Segment> old = table.segments();
    SortedRuns ranges =
        old.isEmpty()
            ? SortedRuns.evenly(changes, SEGMENTS_PER_RANGE * codec.segmentRows(), table.keyCount())
            : new SortedRuns(
                changes, old.stream().skip(1).map(segment -> segment.keyAt(0)).toList());
    List<List<Segment>> rewritten =
        parallel.map(
            ranges.ranges(),
            range -> {
              RowBuffer cells = ranges.merge(range);
              if (!old.isEmpty()) {
                if (cells.size() == 0) {
                  return List.of(old.get(range));
                }
                cells = after(old.get(range), cells);
              }
              settle(cells, duplicates, storesZeros);
              return codec.encode(cells);
            });
    return withSegments(rewritten.stream().flatMap(List::stream).toList());
  }

  CellTable withSegments(List<Segment> segments) {
    return new CellTable(schema, cellLayout, codec, segments);
  }

  RowBuffer decode(Segment segment) {
    RowBuffer cells = new RowBuffer(cellLayout, CellChanges.LANES, segment.rows());
    Area everything = cellLayout.domain();
    codec.decode(segment, keyFilter(everything), everything.get(everything.axes() - 1), cells);
    return cells;
  }

  /**
   * Returns the segment's cells and the changes in one sorted buffer, each change after its cell.
   */
  private RowBuffer after(Segment segment, RowBuffer changes) {
    RowBuffer cells = decode(segment);
    cells.append(changes, 0, changes.size());
    cells.sort();
    return cells;
  }

  /** Leaves one row for each address, with the outcome of its changes, unless it is empty. */
  private void settle(
      RowBuffer cells, CellChanges.DuplicatePolicy duplicates, boolean storesZeros) {
    double[] values = cells.lane(CellChanges.VALUE);
    double[] actions = cells.lane(CellChanges.ACTION);
    int kept = 0;
    for (int row = 0; row < cells.size(); row++) {
      while (row + 1 < cells.size() && cells.compare(row, cells, row + 1) == 0) {
        row++;
        boolean duplicate = Double.isFinite(actions[row - 1]) && Double.isFinite(actions[row]);
        if (duplicate) {
          duplicates.onDuplicate(
              cells.key(row),
              (int) Math.min(actions[row - 1], actions[row]),
              (int) Math.max(actions[row - 1], actions[row]));
        }
        if (duplicate || actions[row] == CellChanges.ADD) {
          values[row] = Decimals.add(values[row - 1], values[row]);
        }
      }
      if (!Double.isFinite(values[row]) && cells.object(CellChanges.VALUE, row) == null) {
        throw new OrthantException(
            OrthantException.Code.INVALID_WRITE,
            "the value of " + schema.describe(cells.key(row)) + " would be too large for a number");
      }
      boolean empty = storesZeros ? Doubles.isNull(values[row]) : values[row] == 0;
      if (!empty && kept++ != row) {
        cells.move(row, kept - 1);
      }
    }
    cells.truncate(kept);
  }
}
