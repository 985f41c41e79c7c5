package dev.orthant.storage.column;

import dev.orthant.model.ElementSet;
import java.util.Arrays;

/** Runs of equal values. A constant column is a single run. */
public final class RunColumn extends IntColumn {
  private final char[] lastRows;
  private final int[] offsets;

  RunColumn(long[] values, int count, int runs, long min, long max) {
    super(min, max);
    lastRows = new char[runs];
    offsets = new int[runs];
    int run = 0;
    for (int row = 0; row < count; row++) {
      if (row == count - 1 || values[row] != values[row + 1]) {
        lastRows[run] = (char) row;
        offsets[run++] = (int) (values[row] - min);
      }
    }
  }

  /** Returns the run that holds a row. */
  public int runAt(int row) {
    int found = Arrays.binarySearch(lastRows, (char) row);
    return found >= 0 ? found : -found - 1;
  }

  /** Returns the row after a run's last. */
  public int end(int run) {
    return lastRows[run] + 1;
  }

  public long value(int run) {
    return min + offsets[run];
  }

  @Override
  public long get(int row) {
    return value(runAt(row));
  }

  @Override
  public long bytes() {
    return 6L * offsets.length;
  }

  @Override
  public void read(Batch batch, int[] out) {
    for (int i = 0, run = runAt(batch.row(0)); i < batch.count; run++) {
      int value = (int) value(run);
      for (int end = batch.indexOf(end(run), i); i < end; i++) {
        out[i] = value;
      }
    }
  }

  @Override
  public void read(Batch batch, double[] out) {
    for (int i = 0, run = runAt(batch.row(0)); i < batch.count; run++) {
      int end = batch.indexOf(end(run), i);
      Arrays.fill(out, i, end, (double) value(run));
      i = end;
    }
  }

  @Override
  public void addMapped(Batch batch, int[] table, int first, int stride, int[] slots) {
    for (int i = 0, run = runAt(batch.row(0)); i < batch.count; run++) {
      int end = batch.indexOf(end(run), i);
      if (i < end) {
        int step = table[(int) value(run) - first] * stride;
        for (; i < end; i++) {
          slots[i] += step;
        }
      }
    }
  }

  @Override
  public void keep(Batch batch, ElementSet wanted) {
    int run = runAt(batch.row(0));
    int lastRow = batch.row(batch.count - 1);
    if (lastRows[run] >= lastRow) {
      batch.narrowTo(wanted.contains((int) value(run)) ? batch.count : 0);
      return;
    }
    int kept = 0;
    int index = 0;
    for (int lastRun = runAt(lastRow); run <= lastRun; run++) {
      if (wanted.contains((int) value(run))) {
        index = batch.indexOf(run == 0 ? 0 : end(run - 1), index);
        for (int end = batch.indexOf(end(run), index); index < end; index++) {
          batch.rows[kept++] = batch.row(index);
        }
      }
    }
    batch.narrowTo(kept);
  }

  @Override
  public int lowerBound(int from, int to, long value) {
    if (from >= to) {
      return to;
    }
    int firstRun = runAt(from);
    int low = firstRun;
    // A stretch of rows has no more runs than rows.
    int high = Math.min(offsets.length, firstRun + to - from);
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (value(middle) < value && (middle == firstRun || end(middle - 1) < to)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == firstRun ? from : Math.min(to, end(low - 1));
  }
}
