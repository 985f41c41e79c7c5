package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Expr;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.rules.Rule;
import dev.orthant.rules.Type;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value for each cell of an area. Two nodes are equal only if they are one object.
 *
 * <p>An input may cover more cells than its consumer needs. A node is also a formula, the one that
 * reads it, so that it can stand as a leaf in the formula of a {@link Compute}.
 */
public abstract sealed class PlanNode implements Expr
    permits Scan, Constant, Remap, Compute, Union, Consolidate, RollUp, Deferred, CellWise {
  private final CubeSchema cube;
  private final Area area;
  private final List<PlanNode> inputs;
  private final long axes;
  private final Estimate estimate;
  private final boolean mayBeNumber;
  private final boolean mayBeText;
  private final int height;
  private final boolean complete;

  /** Handles every kind of node. */
  public interface Visitor<R> {
    R scan(Scan node);

    R constant(Constant node);

    R remap(Remap node);

    R compute(Compute node);

    R union(Union node);

    R consolidate(Consolidate node);

    R rollUp(RollUp node);

    R deferred(Deferred node);

    R cellWise(CellWise node);
  }

  PlanNode(
      CubeSchema cube,
      Area area,
      List<PlanNode> inputs,
      long axes,
      Estimate estimate,
      Predicate<Type> mayBe) {
    this.cube = cube;
    this.area = area;
    this.inputs = List.copyOf(inputs);
    this.axes = axes & area.wideAxes();
    this.estimate = estimate;
    this.mayBeNumber = mayBe.test(Type.NUMBER);
    this.mayBeText = mayBe.test(Type.TEXT);
    int tallest = 0;
    boolean allComplete = !(this instanceof Deferred);
    for (PlanNode input : inputs) {
      tallest = Math.max(tallest, input.height);
      allComplete &= input.complete;
    }
    this.height = tallest + 1;
    this.complete = allComplete;
  }

  public abstract <R> R accept(Visitor<R> visitor);

  /** Returns the cube whose dimensions address the node's cells. */
  public final CubeSchema cube() {
    return cube;
  }

  public final Area area() {
    return area;
  }

  public final List<PlanNode> inputs() {
    return inputs;
  }

  /** Returns the rule that the node calculates, if it is the top of one. */
  public @Nullable Rule rule() {
    return null;
  }

  @Override
  public final long axes() {
    return axes;
  }

  @Override
  public final boolean mayBe(Type type) {
    return type == Type.TEXT ? mayBeText : mayBeNumber;
  }

  public final Estimate estimate() {
    return estimate;
  }

  public final double estimatedCells() {
    return estimate.density() * area.cells();
  }

  /** Returns the number of nodes on the longest path down from this one. */
  public final int height() {
    return height;
  }

  @Override
  public final boolean isComplete() {
    return complete;
  }
}
