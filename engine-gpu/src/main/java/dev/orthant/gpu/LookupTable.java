package dev.orthant.gpu;

import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.ColumnPart;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.table.Segment;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A column that is not scanned, laid out for a kernel: as an array, or as keys to search. */
final class LookupTable {
  /** Stands for the column, to ask only whether there is a row. */
  static final int PRESENCE = -1;

  private static final long NO_ROW = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
  private static final double MAX_KEYS = 0x1p62;

  private final Rows rows;
  private final Area area;
  private final Budget budget;
  private final IntArrayList columns = new IntArrayList();
  private final List<Sink.Key> keys = new ArrayList<>();
  private final boolean dense;
  private final double words;

  /** Takes the number of rows that will be looked up. */
  LookupTable(Rows rows, Area area, double probes, Budget budget) throws DeviceException {
    this.rows = rows;
    this.area = area;
    this.budget = budget;
    for (int column = 0; column < rows.keys().size(); column++) {
      if (rows.keys().get(column) instanceof Coordinate.Along along) {
        columns.add(column);
        keys.add(Sink.Key.mapped(along, area));
      }
    }
    double filled = rows.estimate(area);
    this.dense = Sink.isArrayWorthwhile(keys, filled, probes);
    this.words = dense ? Sink.slots(keys) : 2 * filled;
    if (Sink.slots(keys) > MAX_KEYS) {
      throw DeviceException.unsuited("a lookup's keys do not fit 64 bits");
    }
  }

  /**
   * Returns the register of a column's value in the current row's cell, or {@code NO_ROW}.
   *
   * @param unit if not 0, values are given as whole numbers of this many parts
   */
  int read(int column, double unit, ScannedRows scanned, ScanProgram program) {
    program.expectWords(words);
    return program.add(
        dense ? Opcode.READ_TABLE : Opcode.SEARCH,
        IntList.of(scanned.sum(Term.ofSlot(keys))),
        program.table(() -> layOut(column, unit)));
  }

  private long[] layOut(int column, double unit) {
    LongArrayList slots = new LongArrayList();
    LongArrayList values = new LongArrayList();
    double[] read = new double[Batch.SIZE];
    TableRows.forEach(
        rows,
        area,
        budget,
        (segment, batch) -> {
          slots.addElements(slots.size(), slotsOf(segment, batch));
          if (column != PRESENCE) {
            segment.value(column).read(batch, read);
          }
          for (int i = 0; i < batch.count(); i++) {
            values.add(Double.doubleToRawLongBits(ColumnPart.scaled(read[i], unit)));
          }
        });
    return dense ? asArray(slots, values) : asSorted(slots, values);
  }

  private long[] slotsOf(Segment segment, Batch batch) {
    long[] strides = Sink.strides(keys);
    long[] slots = new long[batch.count()];
    int[] ids = new int[batch.count()];
    for (int key = 0; key < keys.size(); key++) {
      segment.key(columns.getInt(key)).read(batch, ids);
      ElementSet codes = keys.get(key).codes();
      for (int i = 0; i < slots.length; i++) {
        slots[i] += codes.rank(ids[i]) * strides[key];
      }
    }
    return slots;
  }

  private long[] asArray(LongArrayList slots, LongArrayList values) {
    long[] array = new long[(int) Sink.slots(keys)];
    Arrays.fill(array, NO_ROW);
    for (int row = 0; row < slots.size(); row++) {
      array[(int) slots.getLong(row)] = values.getLong(row);
    }
    return array;
  }

  /** The rows of a table ascend by key, so their slots do too. */
  private static long[] asSorted(LongArrayList slots, LongArrayList values) {
    LongArrayList table = LongArrayList.of(slots.size());
    table.addAll(slots);
    table.addAll(values);
    return table.toLongArray();
  }
}
