package dev.orthant.engine.expr;

import dev.orthant.rules.Value;
import org.jspecify.annotations.Nullable;

/** Reads what storage holds as the rule language's values. */
public final class Values {
  private Values() {}

  /** Takes an encoded {@code Double}, a {@code String}, a value, or null for an empty cell. */
  public static Value of(@Nullable Object stored) {
    if (stored instanceof Double number) {
      return Value.decode(number);
    }
    if (stored instanceof String text) {
      return Value.of(text);
    }
    return stored == null ? Value.NULL : (Value) stored;
  }
}
