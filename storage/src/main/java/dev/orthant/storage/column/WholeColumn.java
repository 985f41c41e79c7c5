package dev.orthant.storage.column;

import dev.orthant.model.Doubles;
import org.jspecify.annotations.Nullable;

/** Whole numbers that may be null. */
public final class WholeColumn implements ValueColumn {
  private final IntColumn numbers;
  private final long @Nullable [] nulls;
  private final ColumnStatistics statistics;

  WholeColumn(IntColumn numbers, long @Nullable [] nulls) {
    this.numbers = numbers;
    this.nulls = nulls;
    this.statistics =
        new ColumnStatistics(
            nulls != null, (double) Math.max(-numbers.min(), numbers.max()), -1, true);
  }

  /** Encodes the first {@code count} values, which are null or whole. */
  static ValueColumn encode(double[] values, int count) {
    long[] numbers = new long[count];
    long[] nulls = new long[(count + 63) / 64];
    int nullCount = 0;
    for (int row = 0; row < count; row++) {
      numbers[row] = (long) values[row];
      if (Doubles.isNull(values[row])) {
        nulls[row >> 6] |= 1L << row;
        nullCount++;
      }
    }
    return nullCount == count
        ? SparseColumn.NULLS
        : new WholeColumn(IntColumn.encode(numbers, count), nullCount == 0 ? null : nulls);
  }

  /** Returns the numbers, with 0 in the rows that are null. */
  public IntColumn numbers() {
    return numbers;
  }

  long @Nullable [] nulls() {
    return nulls;
  }

  @Override
  public double get(int row) {
    return nulls != null && (nulls[row >> 6] >>> row & 1) != 0
        ? Doubles.NULL
        : (double) numbers.get(row);
  }

  @Override
  public void read(Batch batch, double[] out) {
    numbers.read(batch, out);
    for (int i = 0; nulls != null && i < batch.count; i++) {
      int row = batch.row(i);
      // Setting the sign of 0 makes it null.
      out[i] =
          Double.longBitsToDouble(
              Double.doubleToRawLongBits(out[i]) | (nulls[row >> 6] >>> row << 63));
    }
  }

  @Override
  public ColumnStatistics statistics() {
    return statistics;
  }

  @Override
  public long bytes() {
    return numbers.bytes() + (nulls == null ? 0 : 8L * nulls.length);
  }
}
