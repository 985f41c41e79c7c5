package dev.orthant.storage.cube;

import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.table.RowBuffer;
import dev.orthant.storage.table.Segment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Steps through the cells in which two versions of a table differ, skipping what they share. */
final class Difference {
  private final Side before;
  private final Side after;

  Difference(CellTable before, CellTable after) {
    List<PatchedSegment> older = before.partsUnlike(after);
    List<PatchedSegment> newer = after.partsUnlike(before);
    List<PatchedSegment> olderAligned = aligned(older, newer);
    List<PatchedSegment> newerAligned = aligned(newer, older);
    this.before = new Side(before.codec(), olderAligned, newerAligned);
    this.after = new Side(after.codec(), newerAligned, olderAligned);
  }

  /**
   * Takes a part as it was merged, unless the other version knows its base: it may build on that.
   */
  private static List<PatchedSegment> aligned(
      List<PatchedSegment> parts, List<PatchedSegment> others) {
    Set<Segment> known = new HashSet<>();
    for (PatchedSegment other : others) {
      known.add(other.base());
      other.mergedIfKnown().forEach(merged -> known.add(merged.base()));
    }
    List<PatchedSegment> aligned = new ArrayList<>();
    for (PatchedSegment part : parts) {
      aligned.addAll(known.contains(part.base()) ? List.of(part) : part.mergedIfKnown());
    }
    return aligned;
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
    private final Iterator<PatchedSegment> parts;
    private final Map<List<IntColumn>, PatchedSegment> othersByKeys = new HashMap<>();
    private RowBuffer cells;
    private int row;

    Side(CellCodec codec, List<PatchedSegment> parts, List<PatchedSegment> others) {
      this.address = new int[codec.axes()];
      this.parts = parts.iterator();
      this.cells = codec.newCells(0);
      others.forEach(other -> othersByKeys.put(keys(other), other));
    }

    private static List<IntColumn> keys(PatchedSegment part) {
      return IntStream.range(0, part.base().keyCount()).mapToObj(part.base()::key).toList();
    }

    boolean hasCell() {
      while (row == cells.size() && parts.hasNext()) {
        PatchedSegment part = parts.next();
        PatchedSegment twin = othersByKeys.get(keys(part));
        cells = twin == null ? part.cells() : part.cellsUnlike(twin);
        row = 0;
      }
      for (int axis = 0; axis < address.length && row < cells.size(); axis++) {
        address[axis] = cells.key(row, axis);
      }
      return row < cells.size();
    }

    @Nullable Object take() {
      return CellCodec.value(cells, row++);
    }
  }
}
