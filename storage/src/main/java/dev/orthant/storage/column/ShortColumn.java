package dev.orthant.storage.column;

/** Distances from the minimum, in two bytes each. */
final class ShortColumn extends IntColumn {
  private final char[] offsets;

  ShortColumn(long[] values, int count, long min, long max) {
    super(min, max);
    offsets = new char[count];
    for (int row = 0; row < count; row++) {
      offsets[row] = (char) (values[row] - min);
    }
  }

  @Override
  public long get(int row) {
    return min + offsets[row];
  }

  @Override
  public long bytes() {
    return 2L * offsets.length;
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

  @Override
  public void addMapped(Batch batch, int[] table, int first, int stride, int[] slots) {
    int base = (int) min - first;
    for (int i = 0; i < batch.count; i++) {
      slots[i] += table[base + offsets[batch.row(i)]] * stride;
    }
  }
}
