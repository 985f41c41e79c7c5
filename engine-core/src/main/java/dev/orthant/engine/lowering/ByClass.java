package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Grouping;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import java.util.List;
import java.util.function.Function;

/** Adds each cell to the sum of its classes. */
record ByClass(Grouping grouping) implements Reduction {
  @Override
  public long axes() {
    return grouping.mergedAxes();
  }

  @Override
  public Area result(Area part) {
    return Area.of(
        part.axes(), axis -> (Axes.contains(axes(), axis) ? grouping.result() : part).get(axis));
  }

  @Override
  public Piece extend(Piece piece) {
    return piece;
  }

  @Override
  public List<Pipeline.Branch> route(Pipeline.Branch branch, Function<Expr, List<Expr>> outputs) {
    return List.of(branch.withOutputs(outputs.apply(Literal.ONE)));
  }

  @Override
  public Sink.Key key(int axis) {
    return Sink.Key.representative(axis, grouping.partition(axis));
  }

  @Override
  public Expr multiplier(int axis, ElementSet elements, boolean weighted) {
    return grouping.classSizes(axis, elements);
  }
}
