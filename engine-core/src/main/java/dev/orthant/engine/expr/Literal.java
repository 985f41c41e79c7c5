package dev.orthant.engine.expr;

import dev.orthant.rules.Type;
import dev.orthant.rules.Value;

/** The same value in every cell. */
public record Literal(Value value) implements Expr {
  public static final Literal NULL = new Literal(Value.NULL);
  public static final Literal ZERO = of(0);
  public static final Literal ONE = of(1);

  public static Literal of(double number) {
    return new Literal(Value.of(number));
  }

  @Override
  public boolean mayFail() {
    return value.isError();
  }

  @Override
  public long axes() {
    return 0;
  }

  @Override
  public boolean mayBe(Type type) {
    return type == Type.TEXT ? value instanceof Value.Text : value instanceof Value.Numeric;
  }
}
