package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.pipeline.Pipeline;

/**
 * A formula as exceptions and a default.
 *
 * @param branch visits the exceptions, with the formula as its one output
 * @param fallback gives the formula's value in every cell that the branch does not visit
 */
public record Cover(Pipeline.Branch branch, Expr fallback) {
  public Expr formula() {
    return branch.outputs().get(0);
  }
}
