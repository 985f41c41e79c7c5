package dev.orthant.storage.column;

/**
 * Up to {@link #SIZE} rows of one segment, in ascending order: either a dense stretch, or a list.
 * One thread reuses a batch for a whole scan.
 */
public final class Batch {
  /** Small enough that the vectors of a pipeline stay in the first-level cache. */
  public static final int SIZE = 2048;

  final int[] rows = new int[SIZE];
  final int[] scratch = new int[SIZE];
  final double[] spare = new double[SIZE];
  int from;
  int count;
  boolean dense;

  /** Makes this the dense batch of {@code count} rows that begins at {@code from}. */
  public void reset(int from, int count) {
    this.from = from;
    this.count = count;
    this.dense = true;
  }

  /** Makes this the batch of the listed rows of another. Indexes ascend, and may be repeated. */
  public void select(Batch source, int[] indexes, int count) {
    for (int i = 0; i < count; i++) {
      rows[i] = source.row(indexes[i]);
    }
    this.count = count;
    this.dense = false;
  }

  public int count() {
    return count;
  }

  public boolean isDense() {
    return dense;
  }

  /** Returns the segment's row at an index of this batch. */
  public int row(int index) {
    return dense ? from + index : rows[index];
  }

  /** Notes that a filter has written the {@code kept} rows that passed it into {@link #rows}. */
  void narrowTo(int kept) {
    dense &= kept == count;
    count = kept;
  }

  /** Returns the first index from {@code start} whose row is at least {@code row}. */
  public int indexOf(int row, int start) {
    if (dense) {
      return Math.max(start, Math.min(row - from, count));
    }
    int index = start;
    while (index < count && rows[index] < row) {
      index++;
    }
    return index;
  }
}
