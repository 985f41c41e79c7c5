package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.ByElement;
import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Folder;
import dev.orthant.engine.expr.Grouping;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.Area;
import dev.orthant.model.Consolidation;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Adds pieces up. Exceptions are summed by a pipeline; a default is summed once, by multiplying,
 * and then corrected for the cells in which an exception hides it.
 */
public final class Sums {
  private final Formulas formulas;
  private final Folder folder;
  private final Tables tables;
  private final Pipeline.Runner runner;

  public Sums(Formulas formulas, Tables tables, Pipeline.Runner runner) {
    this.formulas = formulas;
    this.folder = formulas.folder();
    this.tables = tables;
    this.runner = runner;
  }

  /** Returns pieces that cover {@code grouping.result()}. */
  public List<Piece> byClass(List<Piece> pieces, Grouping grouping) {
    return reduce(pieces, grouping.area(), new ByClass(grouping));
  }

  /**
   * Takes sums by class on an axis of an area, and returns those of the consolidation's targets.
   */
  public List<Piece> byWeight(
      List<Piece> pieces, Area area, int axis, Consolidation consolidation) {
    return reduce(pieces, area, new ByWeight(axis, area.axes(), consolidation));
  }

  private List<Piece> reduce(List<Piece> all, Area area, Reduction reduction) {
    Area result = reduction.result(area);
    List<Piece> pieces =
        formulas.within(all, area).stream()
            .filter(piece -> !piece.formula().equals(Literal.NULL))
            .toList();
    List<Pipeline.Branch> plain = new ArrayList<>();
    List<Piece> totals = new ArrayList<>();
    for (Piece piece : pieces) {
      // Pieces that are all exceptions share a pipeline, which keeps a sum across them exact.
      Cover cover =
          pieces.size() > 1 && piece.formula().axes() == piece.area().wideAxes()
              ? tables.cover(reduction.extend(piece))
              : null;
      if (cover != null && cover.fallback().equals(Literal.NULL)) {
        plain.add(routed(cover, List.of(cover.formula()), List.of(), reduction));
      } else {
        totals.add(
            formulas.piece(
                reduction.result(piece.area()), sum(piece, reduction, reduction.axes(), true)));
      }
    }
    if (!plain.isEmpty()) {
      totals.add(
          formulas.piece(
              result, Filled.numbers(run(plain, result.wideAxes(), result, reduction), 0)));
    }
    return addUp(totals, result);
  }

  /** Adds pieces that may overlap, in halves so that formulas and lists of pieces stay short. */
  private List<Piece> addUp(List<Piece> totals, Area area) {
    if (totals.size() <= 1) {
      return Formulas.padded(totals, area);
    }
    int half = totals.size() / 2;
    List<List<Piece>> halves =
        List.of(
            addUp(totals.subList(0, half), area), addUp(totals.subList(half, totals.size()), area));
    return formulas.combine(area, halves, operands -> folder.call(Operator.ADD, operands)).stream()
        .map(tables::storeIfLarge)
        .toList();
  }

  private Expr sum(Piece piece, Reduction reduction, long axes, boolean weighted) {
    Expr formula = piece.formula();
    long shared = axes & piece.area().wideAxes() & ~formula.axes();
    Expr total =
        axes == shared || formula.equals(Literal.NULL)
            ? formula
            : sumRows(piece, reduction, axes & ~shared, weighted);
    for (int axis : Axes.toArray(shared)) {
      total =
          folder.call(
              Operator.MULTIPLY,
              total,
              reduction.multiplier(axis, piece.area().get(axis), weighted));
    }
    return total;
  }

  private Expr sumRows(Piece piece, Reduction reduction, long axes, boolean weighted) {
    Cover cover = tables.cover(reduction.extend(piece));
    Expr fallback = cover.fallback();
    List<Expr> values = new ArrayList<>(List.of(cover.formula()));
    List<Expr> counts = new ArrayList<>();
    if (!fallback.equals(Literal.NULL)) {
      boolean mayFail = mayFail(fallback);
      values.add(
          mayFail
              ? folder.call(Logic.IF, folder.call(Logic.ISERROR, fallback), Literal.NULL, fallback)
              : fallback);
      counts.add(folder.call(Logic.NOT, folder.call(Logic.ISNULL, values.get(1))));
      counts.add(mayFail ? folder.call(Logic.ISERROR, fallback) : Literal.NULL);
    }
    Area result = reduction.result(piece.area());
    Pipeline.Branch branch =
        weighted
            ? routed(cover, values, counts, reduction)
            : routed(
                cover,
                List.of(),
                Stream.concat(values.stream(), counts.stream()).toList(),
                reduction);
    Rows sums =
        run(
            List.of(branch),
            (piece.formula().axes() | axes) & result.wideAxes(),
            result,
            reduction);
    if (counts.isEmpty()) {
      return Filled.numbers(sums, 0);
    }

    // The sum of a part of the default over all cells, less that over the cells of exceptions.
    BiFunction<Expr, Integer, Expr> visible =
        (part, column) ->
            folder.call(
                Operator.SUBTRACT,
                sum(formulas.piece(piece.area(), part), reduction, axes, weighted && column == 1),
                Filled.numbers(sums, column));
    Expr rest =
        ifAny(visible.apply(counts.get(0), 2), visible.apply(values.get(1), 1), Literal.NULL);
    if (!counts.get(1).equals(Literal.NULL)) {
      rest =
          ifAny(
              visible.apply(counts.get(1), 3),
              sum(new Piece(piece.area(), fallback), reduction, axes, weighted),
              rest);
    }
    return folder.call(Operator.ADD, Filled.numbers(sums, 0), rest);
  }

  private Expr ifAny(Expr count, Expr then, Expr otherwise) {
    return folder.call(
        Logic.IF, folder.call(Operator.GREATER, count, Literal.ZERO), then, otherwise);
  }

  private static boolean mayFail(Expr stored) {
    if (stored instanceof Filled filled) {
      return Double.isInfinite(filled.statistics().bound()) || mayFail(filled.fallback());
    }
    return stored instanceof ByElement table
        ? table.hasErrors()
        : ((Literal) stored).value().isError();
  }

  private Pipeline.Branch routed(
      Cover cover, List<Expr> weighted, List<Expr> unweighted, Reduction reduction) {
    Expr weight = reduction.weight(cover.branch().area());
    Stream<Expr> products =
        weighted.stream()
            .map(
                value ->
                    weight.equals(Literal.ONE)
                        ? value
                        : new Call(Operator.MULTIPLY, List.of(value, weight)));
    return reduction.route(
        cover.branch().withOutputs(Stream.concat(products, unweighted.stream()).toList()));
  }

  private Rows run(List<Pipeline.Branch> branches, long axes, Area result, Reduction reduction) {
    List<Sink.Key> keys =
        Arrays.stream(Axes.toArray(axes))
            .mapToObj(
                axis ->
                    Axes.contains(reduction.axes(), axis)
                        ? reduction.key(axis)
                        : Sink.Key.element(axis, result.get(axis)))
            .toList();
    return Rows.of(runner.run(new Pipeline(branches, Sink.summing(keys))), axes);
  }
}
