package dev.orthant.rules;

import dev.orthant.model.Doubles;
import java.math.BigDecimal;

/** What a cell holds: null, a number, text or an error. */
public sealed interface Value {
  Value NULL = new Null();

  /** An empty cell. Empty text is null too. */
  final class Null implements Value {
    private Null() {}

    @Override
    public String toString() {
      return "null";
    }
  }

  /** A finite number. Zero is always positive. */
  record Numeric(double value) implements Value {
    public Numeric {
      if (!Double.isFinite(value)) {
        throw new IllegalArgumentException("not a finite number: " + value);
      }
      value = Doubles.present(value);
    }

    @Override
    public String toString() {
      return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
  }

  /** Text of at least one character. */
  record Text(String value) implements Value {
    public Text {
      if (value.isEmpty()) {
        throw new IllegalArgumentException("empty text is null");
      }
    }

    @Override
    public String toString() {
      return value;
    }
  }

  /** A calculation that failed. It spoils the cells that use it, and no others. */
  record Failure(String message) implements Value {
    @Override
    public String toString() {
      return "#ERROR: " + message;
    }
  }

  /** Returns the number, or an error if it is not finite. */
  static Value of(double number) {
    return Double.isFinite(number)
        ? new Numeric(number)
        : error("the result is too large for a number");
  }

  /** Returns the text, or null if it is empty. */
  static Value of(String text) {
    return text.isEmpty() ? NULL : new Text(text);
  }

  static Value error(String message) {
    return new Failure(message);
  }

  /** Returns the value that a double stands for in the encoding of {@link Doubles}. */
  static Value decode(double encoded) {
    return Doubles.isNull(encoded) ? NULL : of(encoded);
  }

  /** Returns this value in the encoding of {@link Doubles}: NaN for text and errors. */
  default double encoded() {
    if (this instanceof Numeric numeric) {
      return numeric.value();
    }
    return isNull() ? Doubles.NULL : Double.NaN;
  }

  default boolean isNull() {
    return this instanceof Null;
  }

  default boolean isError() {
    return this instanceof Failure;
  }
}
