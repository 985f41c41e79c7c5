package dev.orthant.storage.column;

/** Distances from the minimum, in four bytes each. */
final class IntegerColumn extends IntColumn {
  private final int[] offsets;

  IntegerColumn(long[] values, int count, long min, long max) {
    super(min, max);
    offsets = new int[count];
    for (int row = 0; row < count; row++) {
      offsets[row] = (int) (values[row] - min);
    }
  }

  @Override
  public long get(int row) {
    return min + offsets[row];
  }

  @Override
  public long bytes() {
    return 4L * offsets.length;
  }

  @Override
  public void read(Batch batch, int[] out) {
    int base = (int) min;
    for (int i = 0; i < batch.count; i++) {
      out[i] = base + offsets[batch.row(i)];
    }
  }

  @Override
  public void read(Batch batch, double[] out) {
    for (int i = 0; i < batch.count; i++) {
      out[i] = (double) (min + offsets[batch.row(i)]);
    }
  }
}
