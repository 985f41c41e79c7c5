package dev.orthant.gpu;

import dev.orthant.model.Doubles;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.column.BitFieldColumn;
import dev.orthant.storage.column.ByteColumn;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.column.IntegerColumn;
import dev.orthant.storage.column.RunColumn;
import dev.orthant.storage.column.ShortColumn;
import dev.orthant.storage.column.SparseColumn;
import dev.orthant.storage.column.ValueColumn;
import dev.orthant.storage.column.WholeColumn;
import dev.orthant.storage.table.Segment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A column as {@code columns.cl} reads it. Packed offsets are copied as they are. Runs and sparse
 * values get a bitmap in place of their row numbers, so that no work item has to search.
 */
final class ColumnImage {
  /** Images, and the arrays in them, start at multiples of this: the size of eight doubles. */
  static final int BLOCK_BYTES = 64;

  private static final int PART_BYTES = 32;
  private static final int BASE = 0;
  private static final int UNIT = 8;
  private static final int ENCODING = 16;
  private static final int DATA = 20;
  private static final int MARKS = 24;
  private static final int NULLS = 28;

  private enum Encoding {
    CONSTANT,
    BYTES,
    SHORTS,
    INTS,
    RUNS,
    NULLS,
    DOUBLES,
    SPARSE
  }

  /** Two parts of raw doubles are the most that a column can take. */
  private final ByteBuffer bytes =
      ByteBuffer.allocate(2 * Double.BYTES * Segment.MAX_ROWS + 8 * BLOCK_BYTES)
          .order(ByteOrder.LITTLE_ENDIAN);

  private final double[] values = new double[Batch.SIZE];
  private final Batch batch = new Batch();
  private int size;
  private int rows;
  private int part;

  /** Replaces the image by that of a key column or a value column. */
  void layOut(Object column, int rows) {
    Arrays.fill(bytes.array(), 0, size, (byte) 0);
    this.size = BLOCK_BYTES;
    this.rows = rows;
    this.part = 0;
    if (column instanceof ValueColumn numbers) {
      bytes.putDouble(UNIT, Decimals.powerOfTen(Math.max(0, numbers.statistics().scale())));
      putNumbers(numbers.scaled());
      part = PART_BYTES;
      putNumbers(numbers.rest());
    } else {
      putIntegers((IntColumn) column);
    }
  }

  byte[] array() {
    return bytes.array();
  }

  /** Returns the bytes in use, which are whole blocks. */
  int size() {
    return size;
  }

  private void putNumbers(ValueColumn column) {
    if (column.statistics().isEmpty()) {
      setEncoding(Encoding.NULLS);
    } else if (column instanceof WholeColumn whole
        && !(whole.numbers() instanceof BitFieldColumn)) {
      putIntegers(whole.numbers());
      if (column.statistics().mayBeNull()) {
        append(NULLS, rows / Byte.SIZE + 1).put(rowsWhere(column, true).toByteArray());
      }
    } else if (column instanceof SparseColumn) {
      setEncoding(Encoding.SPARSE);
      BitSet filled = rowsWhere(column, false);
      putMarks(filled);
      ByteBuffer data = append(DATA, Double.BYTES * (filled.cardinality() + 1));
      data.putDouble(Doubles.NULL);
      filled.stream().forEach(row -> data.putDouble(column.get(row)));
    } else {
      setEncoding(Encoding.DOUBLES);
      DoubleBuffer data = append(DATA, Double.BYTES * rows).asDoubleBuffer();
      for (int from = 0; from < rows; from += Batch.SIZE) {
        data.put(values, 0, read(column, from));
      }
    }
  }

  private void putIntegers(IntColumn column) {
    bytes.putLong(part + BASE, column.min());
    if (column.min() == column.max()) {
      setEncoding(Encoding.CONSTANT);
    } else if (column instanceof ByteColumn packed) {
      setEncoding(Encoding.BYTES);
      append(DATA, rows).put(packed.offsets());
    } else if (column instanceof ShortColumn packed) {
      setEncoding(Encoding.SHORTS);
      append(DATA, Short.BYTES * rows).asCharBuffer().put(packed.offsets());
    } else if (column instanceof IntegerColumn packed) {
      setEncoding(Encoding.INTS);
      append(DATA, Integer.BYTES * rows).asIntBuffer().put(packed.offsets());
    } else if (column instanceof RunColumn runs) {
      putRuns(runs);
    } else {
      setEncoding(Encoding.INTS);
      ByteBuffer data = append(DATA, Integer.BYTES * rows);
      for (int row = 0; row < rows; row++) {
        data.putInt((int) (column.get(row) - column.min()));
      }
    }
  }

  private void putRuns(RunColumn column) {
    setEncoding(Encoding.RUNS);
    int count = column.runAt(rows - 1) + 1;
    BitSet starts = new BitSet(rows);
    ByteBuffer data = append(DATA, Integer.BYTES * count);
    for (int run = 0, row = 0; run < count; row = column.end(run++)) {
      starts.set(row);
      data.putInt((int) (column.value(run) - column.min()));
    }
    putMarks(starts);
  }

  private void putMarks(BitSet marked) {
    long[] words = Arrays.copyOf(marked.toLongArray(), rows / Long.SIZE + 1);
    ByteBuffer marks = append(MARKS, 2 * Long.BYTES * words.length);
    for (int half = 0, before = 0; half < 2 * words.length; half++) {
      int bits = (int) (words[half / 2] >>> (half % 2 * Integer.SIZE));
      marks.putInt(bits).putInt(before);
      before += Integer.bitCount(bits);
    }
  }

  private BitSet rowsWhere(ValueColumn column, boolean isNull) {
    BitSet found = new BitSet(rows);
    for (int from = 0; from < rows; from += Batch.SIZE) {
      for (int i = 0, count = read(column, from); i < count; i++) {
        if (Doubles.isNull(values[i]) == isNull) {
          found.set(from + i);
        }
      }
    }
    return found;
  }

  private int read(ValueColumn column, int from) {
    batch.reset(from, Math.min(Batch.SIZE, rows - from));
    column.read(batch, values);
    return batch.count();
  }

  @SuppressWarnings("EnumOrdinal") // the enum in columns.cl has the same order
  private void setEncoding(Encoding encoding) {
    bytes.putInt(part + ENCODING, encoding.ordinal());
  }

  /** Adds an array, and points a field of the current part at it. */
  private ByteBuffer append(int field, int length) {
    bytes.putInt(part + field, size - part);
    ByteBuffer array = bytes.slice(size, length).order(ByteOrder.LITTLE_ENDIAN);
    size += (length + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    return array;
  }
}
