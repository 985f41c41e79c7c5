package dev.orthant.storage.cube;

import dev.orthant.storage.table.RowBuffer;
import dev.orthant.storage.table.Segment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;

/** Steps through the cells in which two versions of a table differ, skipping what they share. */
final class Difference {
  private final Side before;
  private final Side after;

  Difference(CellTable before, CellTable after) {
    this.before = new Side(before, after);
    this.after = new Side(after, before);
  }

  /** Visits the next cell that differs, and returns false if there is none. */
  boolean visitNext(DifferenceVisitor visitor) {
    while (before.hasCell() || after.hasCell()) {
      int order =
          !after.hasCell()
              ? -1
              : !before.hasCell() ? 1 : Arrays.compare(before.address, after.address);
      Object oldValue = order <= 0 ? before.take() : null;
      Object newValue = order >= 0 ? after.take() : null;
      if (!Objects.equals(oldValue, newValue)) {
        visitor.cell(order <= 0 ? before.address : after.address, oldValue, newValue);
        return true;
      }
    }
    return false;
  }

  /** The cells of one version, in order, that the other may not have. */
  private static final class Side {
    final int[] address;
    private final CellTable table;
    private final Iterator<Segment> segments;
    private RowBuffer cells;
    private int row;

    Side(CellTable table, CellTable other) {
      Set<Segment> shared = new HashSet<>(other.table().segments());
      this.table = table;
      this.segments = table.table().segments().stream().filter(s -> !shared.contains(s)).iterator();
      this.address = new int[table.cellLayout().columns()];
      this.cells = new RowBuffer(table.cellLayout(), CellChanges.LANES, 0);
    }

    boolean hasCell() {
      while (row == cells.size() && segments.hasNext()) {
        cells = table.decode(segments.next());
        row = 0;
      }
      for (int axis = 0; axis < address.length && row < cells.size(); axis++) {
        address[axis] = cells.key(row, axis);
      }
      return row < cells.size();
    }

    Object take() {
      Object text = cells.object(CellChanges.VALUE, row);
      double number = cells.lane(CellChanges.VALUE)[row++];
      return text != null ? text : Double.valueOf(number);
    }
  }
}
