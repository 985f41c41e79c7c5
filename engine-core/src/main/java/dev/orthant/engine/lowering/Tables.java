package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.engine.pipeline.Source;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Works formulas out into tables, so that they are not calculated again. */
public final class Tables {
  /** Beyond this many, pieces cost more in bookkeeping than copying them into one table does. */
  private static final int MAX_PIECES = 64;

  private static final int MAX_FUSED_SIZE = 64;

  private final Formulas formulas;
  private final Covers covers;
  private final Pipeline.Runner runner;

  public Tables(Formulas formulas, Pipeline.Runner runner) {
    this.formulas = formulas;
    this.covers = new Covers(formulas.folder(), runner);
    this.runner = runner;
  }

  /** Returns the same values as a single leaf: exceptions, over a default that is one too. */
  public Piece store(Piece piece) {
    if (!(piece.formula() instanceof Call)) {
      return piece;
    }
    Cover cover = cover(piece);
    return formulas.piece(
        piece.area(),
        store(
            List.of(cover.branch()),
            piece.formula().axes(),
            piece.area(),
            cover.fallback(),
            Filled.typeOf(piece.formula())));
  }

  /** Stores a piece whose formula has grown too large to go on being fused into others. */
  public Piece storeIfLarge(Piece piece) {
    return piece.formula().size() > MAX_FUSED_SIZE ? store(piece) : piece;
  }

  /** Finds the decimals among values that have been stored as doubles, to keep sums exact. */
  private static Expr withDecimals(Expr stored) {
    if (!(stored instanceof Filled filled)) {
      return stored;
    }
    Table table = filled.rows().table();
    List<Segment> segments =
        table.segments().stream()
            .map(
                segment ->
                    segment.withValues(
                        List.of(Decimals.encode(segment.value(filled.column()), segment.rows()))))
            .toList();
    return new Filled(
        new Rows(new Table(table.keyCount(), 1, segments), filled.rows().keys()),
        0,
        filled.fallback(),
        filled.type());
  }

  /** Returns a cover whose fallback is stored. */
  Cover cover(Piece piece) {
    Cover cover = covers.of(piece);
    return new Cover(
        cover.branch(), store(formulas.piece(piece.area(), cover.fallback())).formula());
  }

  private Expr store(
      List<Pipeline.Branch> branches, long axes, Area area, Expr fallback, Type type) {
    List<Sink.Key> keys = Sink.Key.elements(axes, area);
    Optional<Value> omitted =
        fallback instanceof Literal literal ? Optional.of(literal.value()) : Optional.empty();
    Filled stored =
        new Filled(
            Rows.of(runner.run(new Pipeline(branches, new Sink(keys, false, omitted))), axes),
            0,
            fallback,
            type);
    if (!(fallback instanceof Filled below && below.axes() == axes && below.rows().isOrdered())) {
      return stored;
    }
    // Each default has fewer axes than its exceptions, so that chains of them stay short.
    Source both = new Source(List.of(stored.rows(), below.rows()), List.of(), List.of());
    return store(
        List.of(new Pipeline.Branch(area, both, List.of(stored))),
        axes,
        area,
        below.fallback(),
        Filled.typeOf(stored));
  }

  /** Returns the same cells in few pieces, if there are many, as the steps of a recursion are. */
  public List<Piece> compact(List<Piece> pieces, Area area) {
    if (pieces.size() <= MAX_PIECES) {
      return pieces;
    }
    int axis =
        IntStream.range(0, area.axes())
            .boxed()
            .max(
                Comparator.comparingLong(
                    candidate ->
                        pieces.stream()
                            .map(piece -> piece.area().get(candidate))
                            .filter(set -> set.size() == 1)
                            .distinct()
                            .count()))
            .orElseThrow();
    List<Piece> compacted = new ArrayList<>();
    Map<Area, List<Piece>> stacks = new LinkedHashMap<>();
    for (Piece piece : pieces) {
      if (piece.area().get(axis).size() == 1) {
        stacks
            .computeIfAbsent(piece.area().with(axis, ElementSet.EMPTY), unused -> new ArrayList<>())
            .add(piece);
      } else {
        compacted.add(piece);
      }
    }
    stacks.forEach(
        (base, slices) -> {
          Area whole =
              base.with(
                  axis,
                  ElementSet.of(
                      slices.stream().mapToInt(slice -> slice.area().get(axis).first()).toArray()));
          compacted.add(
              slices.size() == 1
                  ? slices.get(0)
                  : formulas.piece(whole, withDecimals(stack(slices, axis, whole))));
        });
    return compacted;
  }

  /** Stores slices that differ in their one element of an axis, a layer of defaults at a time. */
  private Expr stack(List<Piece> slices, int axis, Area whole) {
    List<Piece> filled =
        slices.stream().filter(slice -> !slice.formula().equals(Literal.NULL)).toList();
    if (filled.isEmpty()) {
      return Literal.NULL;
    }
    long axes =
        filled.stream().mapToLong(slice -> slice.formula().axes()).reduce(0, (a, b) -> a | b);
    boolean anyHasAll = filled.stream().anyMatch(slice -> slice.formula().axes() == axes);
    List<Pipeline.Branch> branches = new ArrayList<>();
    List<Piece> defaults = new ArrayList<>();
    for (Piece slice : filled) {
      if (slice.formula().axes() == axes || (!anyHasAll && branches.isEmpty())) {
        Cover cover = cover(slice);
        branches.add(Covers.spanning(cover.branch(), axes));
        defaults.add(new Piece(slice.area(), cover.fallback()));
      } else {
        defaults.add(slice);
      }
    }
    Type type =
        filled.stream().anyMatch(slice -> slice.formula().mayBe(Type.TEXT))
            ? Type.ANY
            : Type.NUMBER;
    return store(branches, axes | Axes.of(axis), whole, stack(defaults, axis, whole), type);
  }

  /** Returns branches that between them visit every filled cell of a piece, some more than once. */
  public List<Pipeline.Branch> filledCells(Piece piece) {
    List<Pipeline.Branch> branches = new ArrayList<>();
    for (Piece layer = piece; !layer.formula().equals(Literal.NULL); ) {
      Cover cover = cover(layer);
      Pipeline.Branch branch =
          branches.isEmpty()
              ? cover.branch()
              : cover.branch().withOutputs(List.of(piece.formula()));
      branches.add(Covers.spanning(branch, piece.area().wideAxes()));
      layer = new Piece(piece.area(), cover.fallback());
    }
    return branches;
  }

  /** Guesses how many cells {@link #filledCells} would visit, without running anything. */
  public double estimateFilledCells(Piece piece) {
    Area area = piece.area();
    double cells = 0;
    for (Expr layer = piece.formula(); !layer.equals(Literal.NULL); ) {
      List<Filled> leaves = layer.leaves(Filled.class);
      if (leaves.isEmpty()) {
        return area.cells();
      }
      double[] sizes =
          leaves.stream()
              .mapToDouble(
                  leaf ->
                      leaf.rows().estimate(area)
                          * leaf.rows().repeats(area)
                          * area.cells(~leaf.axes()))
              .toArray();
      double smallest = Arrays.stream(sizes).min().orElseThrow();
      Rows sparsest =
          leaves
              .get(
                  IntStream.range(0, sizes.length)
                      .filter(leaf -> sizes[leaf] == smallest)
                      .findFirst()
                      .orElseThrow())
              .rows();
      cells += smallest;
      layer = covers.without(layer, List.of(sparsest));
    }
    return Math.min(cells, area.cells());
  }
}
