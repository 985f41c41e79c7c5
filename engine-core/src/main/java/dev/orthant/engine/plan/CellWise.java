package dev.orthant.engine.plan;

import dev.orthant.engine.catalog.Region;
import dev.orthant.engine.expr.Expr;
import dev.orthant.rules.Rule;
import dev.orthant.rules.Type;
import java.util.List;
import java.util.function.Predicate;

/** The last resort: reads cells one at a time, at addresses that formulas spell out. */
public final class CellWise extends PlanNode {
  private final Rule rule;
  private final List<Expr> address;
  private final String reason;

  /** Takes the formulas of a cube's name and of its elements' names. */
  public CellWise(Region.Ruled region, List<Expr> address, String reason, Predicate<Type> mayBe) {
    super(
        region.cube(),
        region.area(),
        address.stream().flatMap(name -> name.leaves(PlanNode.class).stream()).distinct().toList(),
        address.stream().mapToLong(Expr::axes).reduce(0, (a, b) -> a | b),
        new Estimate(1, region.area().cells()),
        mayBe);
    this.rule = region.rule();
    this.address = List.copyOf(address);
    this.reason = reason;
  }

  public List<Expr> address() {
    return address;
  }

  /** Returns why the cells cannot be read an area at a time. */
  public String reason() {
    return reason;
  }

  @Override
  public Rule rule() {
    return rule;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.cellWise(this);
  }
}
