package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Folder;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.engine.pipeline.Source;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import dev.orthant.model.OrthantException;
import dev.orthant.storage.table.KeyLayout;
import dev.orthant.storage.table.RowBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Infers sparsity: finds the fewest rows outside which a formula falls back to something simpler.
 *
 * <p>If the formula becomes a constant wherever one table has no row, as a product does, that table
 * alone drives. Otherwise all tables that vary along every axis of the formula are merged, and the
 * others stay in the default, which is never expanded.
 */
final class Covers {
  /** A table is merged, not looked up, unless it has this many rows for each one that drives. */
  private static final int MAX_FOLLOWER_RATIO = 32;

  /** Visiting more cells than this one by one is refused at once: it would take hours. */
  private static final double MAX_VISITED_CELLS = 1e11;

  private final Folder folder;
  private final Pipeline.Runner runner;

  /** One of the formula's tables, and what is left of the formula where it has no row. */
  private record Input(Rows rows, double size, double expandedSize, Expr without) {
    boolean confines() {
      return without instanceof Literal;
    }
  }

  Covers(Folder folder, Pipeline.Runner runner) {
    this.folder = folder;
    this.runner = runner;
  }

  /** Returns a cover whose branch sets just the axes of the piece's formula. */
  Cover of(Piece piece) {
    Expr formula = piece.formula();
    Area area = piece.area();
    long axes = formula.axes();
    List<Input> inputs = new ArrayList<>();
    for (Rows rows : formula.leaves(Filled.class).stream().map(Filled::rows).distinct().toList()) {
      double size = rows.estimate(area);
      inputs.add(
          new Input(
              rows,
              size,
              size * rows.repeats(area) * area.cells(axes & ~rows.axes()),
              without(formula, List.of(rows))));
    }
    inputs.sort(Comparator.comparingDouble(Input::expandedSize));
    List<Input> full = inputs.stream().filter(input -> input.rows.axes() == axes).toList();
    Input confining = inputs.stream().filter(Input::confines).findFirst().orElse(null);

    if (!full.isEmpty()
        && (confining == null
            || full.stream().mapToDouble(Input::expandedSize).sum() < confining.expandedSize)) {
      return full.size() == 1
          ? drivenBy(full.get(0), inputs, piece)
          : merging(full.stream().map(Input::rows).toList(), piece);
    }
    if (confining != null || (!inputs.isEmpty() && inputs.get(0).expandedSize < area.cells(axes))) {
      return drivenBy(confining != null ? confining : inputs.get(0), inputs, piece);
    }
    return new Cover(
        spanning(new Pipeline.Branch(area, Source.SINGLE_ROW, List.of(formula)), axes),
        Literal.NULL);
  }

  private Cover drivenBy(Input driver, List<Input> inputs, Piece piece) {
    Pipeline.Branch branch =
        scanning(
            driver.rows,
            new Pipeline.Branch(piece.area(), Source.SINGLE_ROW, List.of(piece.formula())));
    long axes = piece.formula().axes();
    if (driver.rows.axes() == axes && driver.rows.isOrdered()) {
      List<Rows> followers =
          inputs.stream()
              .filter(
                  input ->
                      !input.equals(driver)
                          && input.rows.axes() == axes
                          && input.rows.isOrdered()
                          && input.size <= MAX_FOLLOWER_RATIO * driver.size)
              .map(Input::rows)
              .toList();
      return new Cover(
          new Pipeline.Branch(
              piece.area(),
              new Source(List.of(driver.rows), followers, List.of()),
              branch.outputs()),
          driver.without);
    }
    // Another table that confines the formula just as well supplies missing axes sparsely.
    for (Input other : inputs) {
      if (driver.confines()
          && other.without.equals(driver.without)
          && !Axes.containsAll(branch.source().axes(), other.rows.axes())) {
        branch =
            branch.joining(
                other.rows.isOneToOne() ? other.rows : copy(other.rows, List.of(), piece.area()));
      }
    }
    return new Cover(spanning(branch, axes), driver.without);
  }

  private Cover merging(List<Rows> tables, Piece piece) {
    Expr formula = piece.formula();
    List<Rows> drivers = new ArrayList<>();
    for (Rows rows : tables) {
      if (rows.isOrdered()) {
        drivers.add(rows);
      } else {
        List<Filled> columns =
            formula.leaves(Filled.class).stream().filter(leaf -> leaf.rows().equals(rows)).toList();
        Rows sorted = copy(rows, columns, piece.area());
        formula =
            folder.replace(
                formula,
                leaf ->
                    leaf instanceof Filled filled && columns.contains(filled)
                        ? new Filled(
                            sorted, columns.indexOf(filled), filled.fallback(), filled.type())
                        : leaf);
        drivers.add(sorted);
      }
    }
    return new Cover(
        new Pipeline.Branch(
            piece.area(), new Source(drivers, List.of(), List.of()), List.of(formula)),
        without(piece.formula(), tables));
  }

  /** Writes some columns of a view to a table of their own, sorted by the view's axes. */
  private Rows copy(Rows rows, List<Filled> columns, Area area) {
    Pipeline.Branch branch =
        scanning(rows, new Pipeline.Branch(area, Source.SINGLE_ROW, List.copyOf(columns)));
    Sink sink = new Sink(Sink.Key.elements(rows.axes(), area), false, Optional.empty());
    return Rows.of(runner.run(new Pipeline(List.of(branch), sink)), rows.axes());
  }

  /**
   * Makes a branch scan a view. A key column that several cells share is given a spare axis of its
   * own, from which a join leads to those cells.
   */
  private Pipeline.Branch scanning(Rows rows, Pipeline.Branch branch) {
    if (rows.isOneToOne()) {
      return new Pipeline.Branch(branch.area(), Source.scan(rows), branch.outputs());
    }
    Area area = branch.area();
    List<Coordinate> keys = new ArrayList<>();
    List<Rows> joins = new ArrayList<>();
    long set = 0;
    for (Coordinate key : rows.keys()) {
      if (key instanceof Coordinate.Along along
          && (!along.map().isInjective() || (set & along.axes()) != 0)) {
        keys.add(Coordinate.same(area.axes()));
        joins.add(pairs(along, area));
        area = area.plus(along.image(area));
      } else {
        keys.add(key);
        set |= key.axes();
      }
    }
    Rows direct = new Rows(rows.table(), keys);
    List<Expr> outputs =
        branch.outputs().stream()
            .map(
                output ->
                    folder.replace(
                        output,
                        leaf ->
                            leaf instanceof Filled filled && filled.rows().equals(rows)
                                ? filled.with(direct, filled.fallback())
                                : leaf))
            .toList();
    return new Pipeline.Branch(area, new Source(List.of(direct), List.of(), joins), outputs);
  }

  /** Returns rows that pair each element of an axis with its target, on the area's next axis. */
  private static Rows pairs(Coordinate.Along along, Area area) {
    ElementSet elements = area.get(along.axis());
    RowBuffer rows =
        new RowBuffer(
            new KeyLayout(Area.of(List.of(elements, along.image(area)))), 0, elements.size());
    for (int id : elements.toArray()) {
      int row = rows.grow(1);
      rows.setKey(row, 0, id);
      rows.setKey(row, 1, along.map().apply(id));
    }
    return Rows.of(rows.toTable(), along.axes() | Axes.of(area.axes()));
  }

  /** Returns a branch that also runs through all elements of those axes that it does not set. */
  static Pipeline.Branch spanning(Pipeline.Branch branch, long axes) {
    Source source = branch.source();
    long missing = axes & ~source.axes();
    for (int axis : Axes.toArray(missing)) {
      Rows elements = Rows.everyElement(axis, branch.area().get(axis));
      source = source.equals(Source.SINGLE_ROW) ? Source.scan(elements) : source.joining(elements);
    }
    if (missing != 0 && source.estimateRows(branch.area()) > MAX_VISITED_CELLS) {
      throw new OrthantException(
          OrthantException.Code.TOO_MANY_CELLS,
          String.format(
              Locale.ROOT,
              "about %.1e cells would have to be calculated one by one, and the limit is %.0e",
              source.estimateRows(branch.area()),
              MAX_VISITED_CELLS));
    }
    return new Pipeline.Branch(branch.area(), source, branch.outputs());
  }

  /** Returns what is left of a formula where these tables have no row. */
  Expr without(Expr formula, List<Rows> tables) {
    return folder.replace(
        formula,
        leaf ->
            leaf instanceof Filled filled && tables.contains(filled.rows())
                ? filled.fallback()
                : leaf);
  }
}
