package dev.orthant.engine.cpu;

import dev.orthant.storage.table.Parallel;
import dev.orthant.storage.table.RowBuffer;
import java.util.List;

/** Gathers the outputs of a pipeline's tasks by key. */
interface Collector {
  /** What one task gathers. */
  interface Partial {
    void accept(Cursor cursor, Program.Instance outputs, int[] scratch, int[] moreScratch);

    /** Ends the task, on its thread. */
    default void close() {}
  }

  /** Returns how many rows a task should have, for its result to be worth merging. */
  double rowsPerTask();

  /** Starts a task that expects about so many rows. Any thread may call this. */
  Partial start(double rows);

  /** Merges what the tasks gathered, in their order, into buffers that ascend by key. */
  List<RowBuffer> finish(List<Partial> partials, Parallel parallel);
}
