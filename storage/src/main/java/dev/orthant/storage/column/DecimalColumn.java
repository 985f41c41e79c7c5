package dev.orthant.storage.column;

import dev.orthant.model.Doubles;
import org.jspecify.annotations.Nullable;

/** Decimals as scaled integers, with a second column for what they cannot hold. */
public final class DecimalColumn implements ValueColumn {
  private final IntColumn scaled;
  private final int scale;
  private final long @Nullable [] nulls;
  private final ValueColumn rest;
  private final ColumnStatistics statistics;

  private DecimalColumn(IntColumn scaled, int scale, long @Nullable [] nulls, ValueColumn rest) {
    this.scaled = scaled;
    this.scale = scale;
    this.nulls = nulls;
    this.rest = rest;
    double bound = Math.max(-scaled.min(), scaled.max()) / Decimals.powerOfTen(scale);
    this.statistics =
        new ColumnStatistics(
            nulls != null, bound + rest.statistics().bound(), scale, rest.statistics().hasRest());
  }

  /**
   * Returns the column of {@code scaled[i] / 10^scale + rest}, for {@code i} in {@code [from, to)}.
   * The scaled values are null, or whole and below {@link Decimals#EXACT_LIMIT}.
   */
  public static ValueColumn of(double[] scaled, int from, int to, int scale, ValueColumn rest) {
    int count = to - from;
    long[] integers = new long[count];
    long[] nulls = new long[(count + 63) / 64];
    int nullCount = 0;
    for (int row = 0; row < count; row++) {
      integers[row] = (long) scaled[from + row];
      if (Doubles.isNull(scaled[from + row])) {
        nulls[row >> 6] |= 1L << row;
        nullCount++;
      }
    }
    return nullCount == count
        ? rest
        : new DecimalColumn(
            IntColumn.encode(integers, count), scale, nullCount == 0 ? null : nulls, rest);
  }

  @Override
  public double get(int row) {
    boolean absent = nulls != null && (nulls[row >> 6] >>> row & 1) != 0;
    double decimal = absent ? Doubles.NULL : scaled.get(row) / Decimals.powerOfTen(scale);
    return statistics.hasRest() ? decimal + rest.get(row) : decimal;
  }

  @Override
  public @Nullable Object object(int row) {
    return rest.object(row);
  }

  @Override
  public void read(Batch batch, double[] out) {
    readScaled(batch, out);
    int count = batch.count;
    if (scale > 0) {
      // Dividing gives the very double that was stored; multiplying by a tenth would not.
      double divisor = Decimals.powerOfTen(scale);
      for (int i = 0; i < count; i++) {
        out[i] /= divisor;
      }
    }
    if (statistics.hasRest()) {
      double[] more = batch.spare;
      rest.read(batch, more);
      for (int i = 0; i < count; i++) {
        out[i] += more[i];
      }
    }
  }

  @Override
  public void readScaled(Batch batch, double[] out) {
    scaled.read(batch, out);
    if (nulls != null) {
      for (int i = 0; i < batch.count; i++) {
        int row = batch.row(i);
        // A null row holds the integer 0, so setting the sign makes it null.
        out[i] =
            Double.longBitsToDouble(
                Double.doubleToRawLongBits(out[i]) | (nulls[row >> 6] >>> row << 63));
      }
    }
  }

  @Override
  public ValueColumn rest() {
    return rest;
  }

  @Override
  public ColumnStatistics statistics() {
    return statistics;
  }

  @Override
  public long bytes() {
    return scaled.bytes() + rest.bytes() + (nulls == null ? 0 : 8L * nulls.length);
  }
}
