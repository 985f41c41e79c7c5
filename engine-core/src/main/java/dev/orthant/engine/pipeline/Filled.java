package dev.orthant.engine.pipeline;

import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.expr.Values;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.storage.column.ColumnStatistics;
import org.jspecify.annotations.Nullable;

/**
 * A default and its exceptions: a column's value in the cells that have a row, null included, and
 * the fallback in all others.
 *
 * @param fallback changes along no axis that the rows do not have
 * @param type what the column may hold
 */
public record Filled(Rows rows, int column, Expr fallback, Type type) implements Expr {
  /** Returns a column of numbers, with null where there is no row. */
  public static Filled numbers(Rows rows, int column) {
    return new Filled(rows, column, Literal.NULL, Type.NUMBER);
  }

  /** Returns the narrowest type that holds all of a formula's values. */
  public static Type typeOf(Expr formula) {
    if (!formula.mayBe(Type.TEXT)) {
      return Type.NUMBER;
    }
    return formula.mayBe(Type.NUMBER) ? Type.ANY : Type.TEXT;
  }

  public Filled with(Rows otherRows, Expr otherFallback) {
    return new Filled(otherRows, column, otherFallback, type);
  }

  public ColumnStatistics statistics() {
    return rows.table().statistics(column);
  }

  /** Returns the value of a cell's row, or null if the fallback applies. */
  public @Nullable Value find(int[] address) {
    Object found = rows.table().find(rows.keyOf(address), column);
    return found == null ? null : Values.of(found);
  }

  @Override
  public boolean mayFail() {
    return Double.isInfinite(statistics().bound()) || fallback.mayFail();
  }

  @Override
  public long axes() {
    return rows.axes();
  }

  @Override
  public boolean mayBe(Type wanted) {
    return type == wanted || type == Type.ANY || fallback.mayBe(wanted);
  }
}
