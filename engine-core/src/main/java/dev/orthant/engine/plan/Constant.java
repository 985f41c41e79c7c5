package dev.orthant.engine.plan;

import dev.orthant.engine.expr.Literal;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.rules.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The same value in every cell of an area. */
public final class Constant extends PlanNode {
  private final Literal value;
  private final @Nullable Rule rule;

  public Constant(CubeSchema cube, Area area, Literal value, @Nullable Rule rule) {
    super(cube, area, List.of(), 0, Estimate.of(value, area), value::mayBe);
    this.value = value;
    this.rule = rule;
  }

  public Literal value() {
    return value;
  }

  @Override
  public @Nullable Rule rule() {
    return rule;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.constant(this);
  }
}
