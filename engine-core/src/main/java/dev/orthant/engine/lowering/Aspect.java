package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Folder;
import dev.orthant.engine.expr.Literal;
import dev.orthant.rules.function.Logic;
import java.util.EnumSet;
import java.util.Set;

/** Something about a cell that can be added up and, unlike an error, taken away again. */
public enum Aspect {
  /** The value itself. */
  VALUE,
  /** The value, or null for an error. */
  NUMBER,
  /** 1 unless the cell is null. */
  FILLED_COUNT,
  /** 1 for an error. */
  ERROR_COUNT;

  public Expr of(Expr formula, Folder folder) {
    return switch (this) {
      case VALUE -> formula;
      case NUMBER -> folder.call(Logic.IF, ERROR_COUNT.of(formula, folder), Literal.NULL, formula);
      case FILLED_COUNT ->
          folder.call(
              Logic.IF,
              ERROR_COUNT.of(formula, folder),
              Literal.ONE,
              folder.call(Logic.NOT, folder.call(Logic.ISNULL, formula)));
      case ERROR_COUNT -> folder.call(Logic.ISERROR, formula);
    };
  }

  boolean isWeighted() {
    return this == VALUE || this == NUMBER;
  }

  /** Returns the aspects from which the sum of any part of a stored formula's cells follows. */
  static Set<Aspect> neededFor(Expr stored) {
    return stored.mayFail() ? EnumSet.allOf(Aspect.class) : EnumSet.of(VALUE, FILLED_COUNT);
  }
}
