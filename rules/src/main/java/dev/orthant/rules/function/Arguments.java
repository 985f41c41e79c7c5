package dev.orthant.rules.function;

import dev.orthant.model.Doubles;
import dev.orthant.rules.Operation.Kernel;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.rules.Wording;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of one call: free of errors, of the right types, and with null read as 0 or "". */
final class Arguments {
  /** The longest text that an operation returns, so that no rule can exhaust the heap. */
  static final int MAX_TEXT_LENGTH = 1_000_000;

  private final Builtin function;
  private final Value[] values;

  private Arguments(Builtin function, Value[] values) {
    this.function = function;
    this.values = values;
  }

  /** Runs the body, unless an argument is an error or does not fit the function's signature. */
  static Value apply(Builtin function, Value[] values, Function<Arguments, Value> body) {
    Value error = firstError(values);
    if (error != null) {
      return error;
    }
    Arguments arguments = new Arguments(function, values);
    for (int i = 0; i < values.length; i++) {
      Type wanted = function.signature().parameter(i);
      if (!wanted.admits(values[i])) {
        return arguments.error(
            "expected " + Wording.describe(wanted) + ", but got " + Wording.describe(values[i]));
      }
    }
    return body.apply(arguments);
  }

  private static @Nullable Value firstError(Value[] values) {
    for (Value value : values) {
      if (value.isError()) {
        return value;
      }
    }
    return null;
  }

  int size() {
    return values.length;
  }

  Value value(int index) {
    return values[index];
  }

  boolean hasText() {
    for (Value value : values) {
      if (value instanceof Value.Text) {
        return true;
      }
    }
    return false;
  }

  double number(int index) {
    return values[index] instanceof Value.Numeric numeric ? numeric.value() : 0;
  }

  /** Returns a number without its fraction, or the nearest {@code int} if it is beyond those. */
  int integer(int index) {
    return (int) number(index);
  }

  String text(int index) {
    return values[index] instanceof Value.Text text ? text.value() : "";
  }

  /** Returns the kernel's result for these arguments, which are all numbers or null. */
  Value calculate(Kernel kernel) {
    double[] encoded = new double[values.length];
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = values[i].encoded();
    }
    return decode(kernel.apply(encoded));
  }

  /** Returns a calculated number, which is null if it is 0 and the first argument is null. */
  Value result(double number) {
    return decode(number == 0 && values[0].isNull() ? Doubles.NULL : Doubles.present(number));
  }

  /** Returns calculated text, or an error if it is too long. */
  Value result(String text) {
    return text.length() > MAX_TEXT_LENGTH ? tooLong() : Value.of(text);
  }

  Value tooLong() {
    return error("the result is longer than " + MAX_TEXT_LENGTH + " characters");
  }

  /** Returns an error that names the function. */
  Value error(String cause) {
    String name = function instanceof Operator ? "operator " + function.label() : function.label();
    return Value.error(name + ": " + cause);
  }

  /** Returns an error that was found on the function's behalf, with the function's name added. */
  Value blame(Value error) {
    return error instanceof Value.Failure failure ? error(failure.message()) : error;
  }

  private Value decode(double result) {
    if (Double.isFinite(result)) {
      return Value.decode(result);
    }
    return Double.isNaN(result)
        ? error("not defined for " + Arrays.toString(values))
        : error("the result is too large for a number");
  }
}
