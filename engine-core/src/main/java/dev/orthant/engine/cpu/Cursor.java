package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.ElementMap;
import dev.orthant.model.Area;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.column.RunColumn;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.SegmentScan;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The batch of rows that a task is at, with their addresses. Keys are decoded only on demand. */
final class Cursor {
  private static final Segment NOWHERE = new Segment(0, List.of(), List.of());

  final Batch batch;
  private final Area area;
  private final KeyColumns keys;
  private final long joinedAxes;
  private final Workspace workspace;
  private final int[] @Nullable [] elements;
  private Segment segment = NOWHERE;
  private long decodedAxes;

  /** The elements of the joined axes are written by a join, and not read from the segment. */
  Cursor(Area area, KeyColumns keys, long joinedAxes, Workspace workspace) {
    this.area = area;
    this.keys = keys;
    this.joinedAxes = joinedAxes;
    this.workspace = workspace;
    this.batch = workspace.batch();
    this.elements = new int[area.axes()][];
  }

  /** Returns a cursor for the rows that a join makes of this one's. */
  Cursor joining(long axes) {
    return new Cursor(area, keys, joinedAxes | axes, workspace);
  }

  /** Notes that the batch now stands on other rows, of this segment. */
  void movedTo(Segment current) {
    segment = current;
    decodedAxes = joinedAxes;
  }

  /** Steps through the rows {@code [from, to)} of a segment that are within a filter. */
  void scan(Segment current, int from, int to, Area filter, Consumer<Cursor> consumer) {
    for (SegmentScan scan = new SegmentScan(current, from, to, filter); scan.next(batch); ) {
      movedTo(current);
      consumer.accept(this);
    }
  }

  Segment segment() {
    return segment;
  }

  int count() {
    return batch.count();
  }

  long joinedAxes() {
    return joinedAxes;
  }

  /** Returns each row's element on an axis. The array is valid until the batch moves. */
  int[] elements(int axis) {
    int[] ids = elements[axis];
    if (ids == null) {
      ids = workspace.ints();
      elements[axis] = ids;
    }
    if (!Axes.contains(decodedAxes, axis)) {
      decodedAxes |= Axes.of(axis);
      decode(axis, ids);
    }
    return ids;
  }

  private void decode(int axis, int[] ids) {
    if (keys.column(axis) < 0) {
      Arrays.fill(ids, 0, count(), area.get(axis).first());
      return;
    }
    segment.key(keys.column(axis)).read(batch, ids);
    ElementMap map = keys.elementOfKey(axis);
    for (int i = 0; !map.isIdentity() && i < count(); i++) {
      ids[i] = map.apply(ids[i]);
    }
  }

  /** Returns the element that all rows of the batch are known to have on an axis, or -1. */
  int sharedElement(int axis) {
    if (Axes.contains(joinedAxes, axis)) {
      return -1;
    }
    if (keys.column(axis) < 0) {
      return area.get(axis).first();
    }
    IntColumn column = segment.key(keys.column(axis));
    if (column.min() == column.max()) {
      return keys.elementOfKey(axis).apply((int) column.min());
    }
    if (column instanceof RunColumn runs) {
      int run = runs.runAt(batch.row(0));
      return runs.end(run) > batch.row(count() - 1)
          ? keys.elementOfKey(axis).apply((int) runs.value(run))
          : -1;
    }
    return -1;
  }

  /** Returns the column that holds an axis's elements as they are, if there is one. */
  @Nullable IntColumn column(int axis) {
    boolean direct =
        !Axes.contains(joinedAxes, axis)
            && keys.column(axis) >= 0
            && keys.elementOfKey(axis).isIdentity();
    return direct ? segment.key(keys.column(axis)) : null;
  }
}
