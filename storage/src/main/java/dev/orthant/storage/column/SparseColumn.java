package dev.orthant.storage.column;

import dev.orthant.model.Doubles;
import java.util.Arrays;

/** A few doubles, with null in all other rows. */
public final class SparseColumn implements ValueColumn {
  /** The column in which every row is null. */
  public static final ValueColumn NULLS = new SparseColumn(new char[0], new double[0]);

  private final char[] rows;
  private final double[] values;
  private final ColumnStatistics statistics;

  SparseColumn(char[] rows, double[] values) {
    this.rows = rows;
    this.values = values;
    this.statistics =
        new ColumnStatistics(
            true,
            ColumnStatistics.ofDoubles(values, 0, values.length).bound(),
            -1,
            values.length > 0);
  }

  char[] rows() {
    return rows;
  }

  double[] values() {
    return values;
  }

  @Override
  public double get(int row) {
    int index = Arrays.binarySearch(rows, (char) row);
    return index < 0 ? Doubles.NULL : values[index];
  }

  @Override
  public void read(Batch batch, double[] out) {
    Arrays.fill(out, 0, batch.count, Doubles.NULL);
    int found = Arrays.binarySearch(rows, (char) batch.row(0));
    for (int next = found < 0 ? -found - 1 : found, index = 0; next < rows.length; next++) {
      index = batch.indexOf(rows[next], index);
      if (index == batch.count) {
        return;
      }
      while (index < batch.count && batch.row(index) == rows[next]) {
        out[index++] = values[next];
      }
    }
  }

  @Override
  public ColumnStatistics statistics() {
    return statistics;
  }

  @Override
  public long bytes() {
    return 10L * rows.length;
  }
}
