package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Source;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.Table;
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

  /** Takes the number of rows that the branch's joins make of one. */
  static Morsels of(Pipeline.Branch branch, double fanOut, Workspace workspace) {
    Source source = branch.source();
    if (source.isMerge()) {
      return new Merge(branch, workspace);
    }
    Rows single =
        new Rows(new Table(0, 0, List.of(new Segment(1, List.of(), List.of()))), List.of());
    return new TableScan(
        source.drivers().isEmpty() ? single : source.drivers().get(0),
        branch.area(),
        (int) Math.max(1, ROWS / fanOut));
  }
}
