package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;

/** A way of adding cells up along some axes. */
interface Reduction {
  /** Returns the axes along which cells are added. */
  long axes();

  /** Returns the cells that those of a part of the input are added into. */
  Area result(Area part);

  /** Returns a piece with the spare axes that {@link #route} needs. */
  Piece extend(Piece piece);

  /** Makes a branch carry each row to every sum that it belongs to. */
  Pipeline.Branch route(Pipeline.Branch branch);

  /** Returns what a row's value is multiplied by on its way, in the branches of that area. */
  Expr weight(Area extended);

  /** Returns the sink's key for one of {@link #axes}. */
  Sink.Key key(int axis);

  /** Returns what the sums of a value that all of {@code elements} share are multiples of. */
  Expr multiplier(int axis, ElementSet elements, boolean weighted);
}
