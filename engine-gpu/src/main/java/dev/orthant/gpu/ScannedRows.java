package dev.orthant.gpu;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.ElementMap;
import dev.orthant.engine.pipeline.ColumnPart;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.table.Segment;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Writes the steps that decode, filter and join the rows of one table.
 *
 * <p>A key column that filters gets the same steps as one that groups: a test of its range, and a
 * table that gives its share in the sink's key, or -1 for an element outside the area. Which is
 * which is then data, and fewer kernels need compiling.
 */
final class ScannedRows {
  private static final long OUTSIDE = -1;
  private static final int NO_COLUMN = -1;

  /** A column that the kernel reads. */
  record Column(boolean isKey, int index) {
    Object in(Segment segment) {
      return isKey ? segment.key(index) : segment.value(index);
    }

    long bytesIn(Segment segment) {
      return isKey ? segment.key(index).bytes() : segment.value(index).bytes();
    }
  }

  private final Rows rows;
  private final Area area;
  private final Area filter;
  private final ScanProgram program;
  private final List<Column> columns = new ArrayList<>();
  private final Map<Integer, Integer> ids = new HashMap<>();
  private final Map<Integer, ToIntFunction<Term>> joinedAxes = new HashMap<>();

  ScannedRows(Rows rows, Area area, ScanProgram program) {
    this.rows = rows;
    this.area = area;
    this.filter = rows.filter(area);
    this.program = program;
  }

  /**
   * Skips the rows outside the area. Returns what completes the sink's key, once all is joined.
   *
   * @param tested the key columns that may have ids outside it
   */
  IntSupplier filter(BitSet tested, List<Term> key) {
    IntStream grouping =
        key.stream().mapToInt(this::columnOf).filter(column -> column != NO_COLUMN);
    IntList shares = new IntArrayList();
    for (int column : IntStream.concat(tested.stream(), grouping).distinct().toArray()) {
      int share = read(() -> byId(column, termsOf(column, key), OUTSIDE), id(column));
      program.add(Opcode.SKIP_NEGATIVE, IntList.of(share));
      shares.add(share);
    }
    return () -> shares.intStream().reduce(sum(termsOf(NO_COLUMN, key)), this::add);
  }

  /** Repeats each row for the matching entries of a join, which set some more axes. */
  void join(JoinTable table, long newAxes) {
    int entry =
        program.add(Opcode.JOIN, IntList.of(sum(table.slot())), program.table(table::starts));
    for (int axis : Axes.toArray(newAxes)) {
      joinedAxes.put(axis, term -> read(() -> table.byEntry(term), entry));
    }
  }

  /** Returns the register of a sum of terms. */
  int sum(List<Term> terms) {
    long constant = 0;
    IntList varying = new IntArrayList();
    for (Term term : terms) {
      int column = columnOf(term);
      ToIntFunction<Term> joined = joinedAxes.get(term.axis());
      if (joined != null) {
        varying.add(joined.applyAsInt(term));
      } else if (column != NO_COLUMN) {
        varying.add(read(() -> byId(column, List.of(term), 0), id(column)));
      } else {
        constant += term.of(area.get(term.axis()).first());
      }
    }
    return varying.intStream().reduce(program.whole(constant), this::add);
  }

  int value(int column) {
    return program.add(Opcode.VALUES, IntList.of(), use(false, column));
  }

  int part(ColumnPart leaf) {
    int unit = program.parameter(Double.doubleToRawLongBits(Decimals.powerOfTen(leaf.scale())));
    return program.add(
        Opcode.of(leaf.part()), IntList.of(), use(false, leaf.column().column()), unit);
  }

  List<Column> columns() {
    return columns;
  }

  /** Returns the register of a key column's id, counted from the first that is wanted. */
  private int id(int column) {
    ElementSet wanted = filter.get(column);
    return ids.computeIfAbsent(
        column,
        unused ->
            program.add(
                Opcode.IDS,
                IntList.of(),
                use(true, column),
                program.parameter(wanted.first()),
                program.parameter(wanted.last() - wanted.first())));
  }

  private int read(Supplier<long[]> table, int index) {
    return program.add(Opcode.READ_TABLE, IntList.of(index), program.table(table));
  }

  private int add(int a, int b) {
    return program.add(Opcode.ADD_WHOLE, IntList.of(a, b));
  }

  private int use(boolean isKey, int index) {
    Column column = new Column(isKey, index);
    if (!columns.contains(column)) {
      columns.add(column);
    }
    return columns.indexOf(column);
  }

  /** Returns the key column that a term varies with. */
  private int columnOf(Term term) {
    for (int column = 0; column < rows.keys().size(); column++) {
      if (rows.keys().get(column).axes() == Axes.of(term.axis()) && filter.get(column).size() > 1) {
        return column;
      }
    }
    return NO_COLUMN;
  }

  private List<Term> termsOf(int column, List<Term> terms) {
    return terms.stream().filter(term -> columnOf(term) == column).toList();
  }

  private long[] byId(int column, List<Term> terms, long outside) {
    ElementSet wanted = filter.get(column);
    long[] table = new long[wanted.last() - wanted.first() + 1];
    Arrays.fill(table, outside);
    for (int id : wanted.toArray()) {
      table[id - wanted.first()] = 0;
    }
    for (Term term : terms) {
      ElementMap idOf = ((Coordinate.Along) rows.keys().get(column)).map();
      for (int element : area.get(term.axis()).toArray()) {
        table[idOf.apply(element) - wanted.first()] += term.of(element);
      }
    }
    return table;
  }
}
