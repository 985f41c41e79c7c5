package dev.orthant.gpu;

import static java.util.Objects.requireNonNull;

import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.Area;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.table.Segment;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a join as entries, in which those that match one address lie together. */
final class JoinTable {
  private final Rows rows;
  private final Area area;
  private final Budget budget;
  private final List<Sink.Key> shared;
  private final double words;
  private final Map<Integer, IntArrayList> elementsByAxis = new HashMap<>();
  private int[] entryOfRow = {};
  private long @Nullable [] starts;

  /** Takes the axes that are set before the join. */
  JoinTable(Rows rows, long knownAxes, Area area, double probes, Budget budget)
      throws DeviceException {
    this.rows = rows;
    this.area = area;
    this.budget = budget;
    this.shared = Sink.Key.elements(rows.axes() & knownAxes, area);
    double filled = rows.estimate(area);
    this.words = Sink.slots(shared) + filled * rows.keys().size();
    if (!Sink.isArrayWorthwhile(shared, filled, probes)) {
      throw DeviceException.unsuited("a join's keys are too many to number");
    }
  }

  /** Guesses the size of the tables. */
  double words() {
    return words;
  }

  /** Returns the terms of an address's slot. */
  List<Term> slot() {
    return Term.ofSlot(shared);
  }

  /** Returns the first entry of each slot, and then the number of entries. */
  long[] starts() {
    if (starts == null) {
      starts = layOut();
    }
    return starts;
  }

  /** Returns the most entries that one address matches. */
  long fanOut() {
    long[] firsts = starts();
    return IntStream.range(1, firsts.length)
        .mapToLong(slot -> firsts[slot] - firsts[slot - 1])
        .max()
        .orElse(0);
  }

  /** Returns a term's value for each entry. */
  long[] byEntry(Term term) {
    long[] table = new long[(int) starts()[starts().length - 1]];
    for (int row = 0; row < table.length; row++) {
      table[entryOfRow[row]] = termOf(row, term);
    }
    return table;
  }

  private long[] layOut() {
    IntArrayList slots = new IntArrayList();
    TableRows.forEach(
        rows,
        area,
        budget,
        (segment, batch) -> {
          readElements(segment, batch);
          slots.size(slots.size() + batch.count());
        });
    long[] firsts = new long[(int) Sink.slots(shared) + 1];
    List<Term> terms = slot();
    for (int row = 0; row < slots.size(); row++) {
      for (Term term : terms) {
        slots.elements()[row] += (int) termOf(row, term);
      }
      firsts[slots.getInt(row) + 1]++;
    }
    for (int slot = 1; slot < firsts.length; slot++) {
      firsts[slot] += firsts[slot - 1];
    }
    long[] next = firsts.clone();
    entryOfRow = new int[slots.size()];
    Arrays.setAll(entryOfRow, row -> (int) next[slots.getInt(row)]++);
    return firsts;
  }

  private void readElements(Segment segment, Batch batch) {
    int[] ids = new int[batch.count()];
    for (int column = 0; column < rows.keys().size(); column++) {
      if (rows.keys().get(column) instanceof Coordinate.Along along) {
        segment.key(column).read(batch, ids);
        IntArrayList elements =
            elementsByAxis.computeIfAbsent(along.axis(), axis -> new IntArrayList());
        elements.addElements(
            elements.size(), Arrays.stream(ids).map(along.map().inverse()::apply).toArray());
      }
    }
  }

  private long termOf(int row, Term term) {
    return term.of(requireNonNull(elementsByAxis.get(term.axis())).getInt(row));
  }
}
