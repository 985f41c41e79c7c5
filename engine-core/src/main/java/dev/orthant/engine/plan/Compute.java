package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Literal;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.rules.Rule;
import org.jspecify.annotations.Nullable;

/** A formula whose leaves are other nodes, read in the same cell. */
public final class Compute extends PlanNode {
  private final Expr formula;
  private final @Nullable Rule rule;
  private final boolean step;

  public Compute(CubeSchema cube, Area area, Expr formula, @Nullable Rule rule, boolean step) {
    super(
        cube,
        area,
        formula.leaves(PlanNode.class),
        formula.axes(),
        Estimate.of(formula, area),
        formula::mayBe);
    this.formula = formula;
    this.rule = rule;
    this.step = step;
  }

  /** Returns the simplest node that gives the formula's values. */
  public static PlanNode of(
      CubeSchema cube, Area area, Expr formula, @Nullable Rule rule, boolean step) {
    if (formula instanceof Literal literal) {
      return new Constant(cube, area, literal, rule);
    }
    if (rule == null && formula instanceof PlanNode node && node.area().equals(area)) {
      return node;
    }
    return new Compute(cube, area, formula, rule, step);
  }

  public Expr formula() {
    return formula;
  }

  /**
   * Whether this is one step of a recursion. Its values are then kept for the next step, where
   * those of other nodes are worked out inside the pipelines that use them.
   */
  public boolean isStep() {
    return step;
  }

  @Override
  public @Nullable Rule rule() {
    return rule;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.compute(this);
  }
}
