package dev.orthant.storage.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorted buffers of one layout, cut by key into ranges that can each be merged by its own thread.
 */
public final class SortedRuns {
  private static final int SAMPLES_PER_RANGE = 16;

  private final List<RowBuffer> runs;
  private final List<long[]> splitters;

  /** Cuts before each of the ascending keys, which may be shorter than those of the runs. */
  public SortedRuns(List<RowBuffer> runs, List<int[]> splitters) {
    this.runs = List.copyOf(runs);
    this.splitters = splitters.stream().map(runs.get(0).layout()::pack).toList();
  }

  /** Cuts into ranges of about {@code rows} rows, between keys whose first columns differ. */
  public static SortedRuns evenly(List<RowBuffer> runs, int rows, int keyColumns) {
    int step = Math.max(1, rows / SAMPLES_PER_RANGE);
    List<int[]> samples = new ArrayList<>();
    int next = 0;
    for (RowBuffer run : runs) {
      for (; next < run.size(); next += step) {
        samples.add(Arrays.copyOf(run.key(next), keyColumns));
      }
      next -= run.size();
    }
    samples.sort(Arrays::compare);
    List<int[]> splitters = new ArrayList<>();
    for (int sample = SAMPLES_PER_RANGE; sample < samples.size(); sample += SAMPLES_PER_RANGE) {
      splitters.add(samples.get(sample));
    }
    return new SortedRuns(runs, splitters);
  }

  public int ranges() {
    return splitters.size() + 1;
  }

  /** Returns a range's rows in a new, sorted buffer. Equal keys are in the order of their runs. */
  public RowBuffer merge(int range) {
    int[] from = new int[runs.size()];
    int[] to = new int[runs.size()];
    int size = 0;
    for (int run = 0; run < from.length; run++) {
      from[run] = start(runs.get(run), range);
      to[run] = start(runs.get(run), range + 1);
      size += to[run] - from[run];
    }
    RowBuffer merged = new RowBuffer(runs.get(0).layout(), runs.get(0).laneCount(), size);
    for (int run = 0; run < from.length; run++) {
      merged.append(runs.get(run), from[run], to[run]);
    }
    merged.sort();
    return merged;
  }

  public boolean isEmpty(int range) {
    for (RowBuffer run : runs) {
      if (start(run, range) < start(run, range + 1)) {
        return false;
      }
    }
    return true;
  }

  private int start(RowBuffer run, int range) {
    return range == 0
        ? 0
        : range == ranges() ? run.size() : run.lowerBound(splitters.get(range - 1));
  }
}
