package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Pipeline;
import java.util.List;
import java.util.function.Consumer;

/** A source's rows before any join, cut into pieces that threads can read on their own. */
interface Morsels {
  /** Small enough to share evenly between threads, and to keep a merge in the cache. */
  int ROWS = 1 << 14;

  int count();

  /** Returns about how many rows must be looked at for a morsel. */
  int rows(int morsel);

  /** Returns the key columns of the segments that {@link #read} stands on. */
  List<Coordinate> keys();

  /** Returns the value column of those segments that has a leaf's values, or -1. */
  int columnOf(Filled leaf);

  void read(int morsel, Cursor cursor, Workspace workspace, Consumer<Cursor> consumer);

  /**
   * Takes the number of rows that the branch's joins make of one, and the shares of a plain scan at
   * which to begin and end. A merge is read whole.
   */
  static Morsels of(
      Pipeline.Branch branch, double fanOut, double from, double to, Workspace workspace) {
    if (branch.source().isMerge()) {
      return new Merge(branch, workspace);
    }
    return new TableScan(
        branch.source().driversOrSingleRow().get(0),
        branch.area(),
        branch.cut(from),
        branch.cut(to),
        (int) Math.max(1, ROWS / fanOut));
  }
}
