package dev.orthant.engine.planner;

import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Literal;
import dev.orthant.model.Area;
import java.util.List;

/** A region's formula or, if no single one will do, the parts into which it must be split. */
record Translation(Expr formula, List<Area> split) {
  static Translation of(Expr formula) {
    return new Translation(formula, List.of());
  }

  static Translation splitInto(List<Area> parts) {
    return new Translation(Literal.NULL, parts);
  }
}
