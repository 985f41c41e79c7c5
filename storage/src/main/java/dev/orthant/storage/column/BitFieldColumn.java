package dev.orthant.storage.column;

/** Some bits of each word in an array that other columns may share: one part of packed keys. */
public final class BitFieldColumn extends IntColumn {
  private final long[] words;
  private final int start;
  private final int shift;
  private final long mask;

  /** Row 0 is the word at {@code start}. The array is not copied, and must not change. */
  public BitFieldColumn(long[] words, int start, int shift, long mask, long min, long max) {
    super(min, max);
    this.words = words;
    this.start = start;
    this.shift = shift;
    this.mask = mask;
  }

  @Override
  public long get(int row) {
    return words[start + row] >>> shift & mask;
  }

  @Override
  public long bytes() {
    return (long) words.length * Long.bitCount(mask) / Byte.SIZE;
  }

  @Override
  public void read(Batch batch, int[] out) {

    int count = batch.count;
    if (batch.dense) {
      for (int i = 0, from = batch.from; i < count; i++) {
        out[i] = (int) (words[start + from + i] >>> shift & mask);
      }
    } else {
      int[] rows = batch.rows;
      for (int i = 0; i < count; i++) {
        out[i] = (int) (words[start + rows[i]] >>> shift & mask);
      }
    }
  }
}
