package dev.orthant.model;

import org.jspecify.annotations.Nullable;

/** A named property of a dimension's elements: text for all that have it, or a number for all. */
public final class Attribute {
  private final String name;
  private final boolean text;
  private final @Nullable Object[] values;

  Attribute(String name, boolean text, @Nullable Object[] values) {
    this.name = name;
    this.text = text;
    this.values = values;
  }

  public String name() {
    return name;
  }

  public boolean isText() {
    return text;
  }

  /** Returns the element's {@code String} or {@code Double}, or null if it is not set. */
  public @Nullable Object value(int element) {
    return values[element];
  }
}
