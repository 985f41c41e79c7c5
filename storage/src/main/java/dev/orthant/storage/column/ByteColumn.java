package dev.orthant.storage.column;

/** Distances from the minimum, in one byte each. */
final class ByteColumn extends IntColumn {
  private final byte[] offsets;

  ByteColumn(long[] values, int count, long min, long max) {
    super(min, max);
    offsets = new byte[count];
    for (int row = 0; row < count; row++) {
      offsets[row] = (byte) (values[row] - min);
    }
  }

  @Override
  public long get(int row) {
    return min + (offsets[row] & 0xFF);
  }

  @Override
  public long bytes() {
    return offsets.length;
  }

  @Override
  public void read(Batch batch, int[] out) {
    int base = (int) min;
    for (int i = 0; i < batch.count; i++) {
      out[i] = base + (offsets[batch.row(i)] & 0xFF);
    }
  }

  @Override
  public void read(Batch batch, double[] out) {
    for (int i = 0; i < batch.count; i++) {
      out[i] = (double) (min + (offsets[batch.row(i)] & 0xFF));
    }
  }
}
