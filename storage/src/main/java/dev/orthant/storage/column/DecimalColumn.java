package dev.orthant.storage.column;

import org.jspecify.annotations.Nullable;

/** Decimals as scaled integers, with a second column for what they cannot hold. */
public final class DecimalColumn implements ValueColumn {
  private final ValueColumn scaled;
  private final ValueColumn rest;
  private final double unit;
  private final ColumnStatistics statistics;

  private DecimalColumn(ValueColumn scaled, int scale, ValueColumn rest) {
    this.scaled = scaled;
    this.rest = rest;
    this.unit = Decimals.powerOfTen(scale);
    this.statistics =
        new ColumnStatistics(
            scaled.statistics().mayBeNull(),
            scaled.statistics().bound() / unit + rest.statistics().bound(),
            scale,
            rest.statistics().hasRest());
  }

  /**
   * Returns the column of {@code scaled / 10^scale + rest}. The scaled values are null, or whole
   * and below {@link Decimals#EXACT_LIMIT}.
   */
  public static ValueColumn of(ValueColumn scaled, int scale, ValueColumn rest) {
    return scaled.statistics().isEmpty() ? rest : new DecimalColumn(scaled, scale, rest);
  }

  @Override
  public double get(int row) {
    double decimal = scaled.get(row) / unit;
    return statistics.hasRest() ? decimal + rest.get(row) : decimal;
  }

  @Override
  public @Nullable Object object(int row) {
    return rest.object(row);
  }

  @Override
  public void read(Batch batch, double[] out) {
    scaled.read(batch, out);
    int count = batch.count;
    if (unit != 1) {
      // Dividing gives the very double that was stored; multiplying by a tenth would not.
      for (int i = 0; i < count; i++) {
        out[i] /= unit;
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
  public ValueColumn scaled() {
    return scaled;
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
    return scaled.bytes() + rest.bytes();
  }
}
