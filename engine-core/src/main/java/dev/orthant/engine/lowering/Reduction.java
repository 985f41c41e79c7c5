package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import java.util.List;
import java.util.function.Function;

/** A way of adding cells up along some axes. */
interface Reduction {
  /** Returns the axes along which cells are added. */
  long axes();

  /** Returns the cells that those of a part of the input are added into. */
  Area result(Area part);

  /** Returns a piece with the spare axes that {@link #route} needs. */
  Piece extend(Piece piece);

  /**
   * Returns branches that carry each of a branch's rows to every sum that it belongs to.
   *
   * @param outputs makes their outputs, given the weight that a row has in a sum
   */
  List<Pipeline.Branch> route(Pipeline.Branch branch, Function<Expr, List<Expr>> outputs);

  /** Returns the sink's key for one of {@link #axes}. */
  Sink.Key key(int axis);

  /** Returns what the sums of a value that all of {@code elements} share are multiples of. */
  Expr multiplier(int axis, ElementSet elements, boolean weighted);
}
