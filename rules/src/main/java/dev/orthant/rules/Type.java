package dev.orthant.rules;

/** What an expression gives when it is neither null nor an error. */
public enum Type {
  NUMBER,
  TEXT,
  /** Either; known only once it is calculated. */
  ANY;

  /** Whether the value fits this type. Null and errors fit every type. */
  public boolean admits(Value value) {
    return switch (this) {
      case NUMBER -> !(value instanceof Value.Text);
      case TEXT -> !(value instanceof Value.Numeric);
      case ANY -> true;
    };
  }
}
