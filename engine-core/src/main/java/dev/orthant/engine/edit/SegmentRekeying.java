package dev.orthant.engine.edit;

import dev.orthant.model.Area;
import dev.orthant.model.ElementMapping;
import dev.orthant.model.ElementSet;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.column.SparseColumn;
import dev.orthant.storage.column.ValueColumn;
import dev.orthant.storage.cube.CellTable;
import dev.orthant.storage.table.Parallel;
import dev.orthant.storage.table.Segment;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Re-keys a table column by column, which is possible while its rows keep their order. A column
 * whose ids stay is shared, and so is a segment whose columns all stay.
 */
final class SegmentRekeying {
  private final List<ElementMapping> axes;
  private final Area kept;
  private final CellTable from;
  private final CellTable to;

  /** Takes a table whose cells all lie within {@code kept}, and the empty one of the new schema. */
  SegmentRekeying(List<ElementMapping> axes, Area kept, CellTable from, CellTable to) {
    this.axes = axes;
    this.kept = kept;
    this.from = from;
    this.to = to;
  }

  /** Returns the new segments, or nothing if the cells must be sorted again. */
  Optional<List<Segment>> run(Parallel parallel) {
    int keyCount = from.table().keyCount();
    if (keyCount != to.table().keyCount()
        || !IntStream.range(0, keyCount).allMatch(this::keepsOrder)) {
      return Optional.empty();
    }
    List<ElementSet> unchanged = IntStream.range(0, keyCount).mapToObj(this::unchanged).toList();
    int[] sources = valueSources();
    List<Segment> segments = from.table().segments();
    return Optional.of(
        parallel.map(segments.size(), index -> rekey(segments.get(index), unchanged, sources)));
  }

  private boolean keepsOrder(int axis) {
    int[] ids = Arrays.stream(kept.get(axis).toArray()).map(axes.get(axis)::id).toArray();
    return IntStream.range(1, ids.length).allMatch(index -> ids[index - 1] < ids[index]);
  }

  private ElementSet unchanged(int axis) {
    ElementMapping mapping = axes.get(axis);
    return ElementSet.of(
        Arrays.stream(kept.get(axis).toArray()).filter(id -> mapping.id(id) == id).toArray());
  }

  /** Returns for each new value column the old one that it takes, or -1. */
  private int[] valueSources() {
    if (!from.hasMeasureColumns()) {
      return new int[] {0};
    }
    int last = axes.size() - 1;
    int[] sources = new int[to.table().valueCount()];
    Arrays.fill(sources, -1);
    for (int measure : kept.get(last).toArray()) {
      sources[to.valueColumn(axes.get(last).id(measure))] = from.valueColumn(measure);
    }
    return sources;
  }

  private Segment rekey(Segment segment, List<ElementSet> unchanged, int[] sources) {
    boolean same = Arrays.equals(sources, IntStream.range(0, from.table().valueCount()).toArray());
    IntColumn[] keys = new IntColumn[segment.keyCount()];
    for (int axis = 0; axis < keys.length; axis++) {
      IntColumn key = segment.key(axis);
      boolean stays = unchanged.get(axis).containsAll((int) key.min(), (int) key.max());
      keys[axis] = stays ? key : rekey(key, segment.rows(), axes.get(axis));
      same &= stays;
    }
    List<ValueColumn> values =
        Arrays.stream(sources)
            .mapToObj(source -> source < 0 ? SparseColumn.NULLS : segment.value(source))
            .toList();
    return same ? segment : new Segment(segment.rows(), List.of(keys), values);
  }

  private static IntColumn rekey(IntColumn key, int rows, ElementMapping mapping) {
    long[] ids = new long[rows];
    Arrays.setAll(ids, row -> mapping.id((int) key.get(row)));
    return IntColumn.encode(ids, rows);
  }
}
