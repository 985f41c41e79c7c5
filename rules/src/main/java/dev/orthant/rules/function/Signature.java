package dev.orthant.rules.function;

import dev.orthant.rules.Type;
import dev.orthant.rules.Wording;
import java.util.List;
import java.util.stream.Stream;

/**
 * The arguments that a function takes.
 *
 * @param parameters their types; the last one also holds for any further arguments
 */
public record Signature(List<Type> parameters, int minArguments, int maxArguments) {
  private static final int UNLIMITED = Integer.MAX_VALUE;

  public Signature {
    parameters = List.copyOf(parameters);
  }

  /** Returns the signature with exactly these parameters. */
  public static Signature of(Type... parameters) {
    return new Signature(List.of(parameters), parameters.length, parameters.length);
  }

  /** Returns the signature with these parameters, of which the last may be repeated. */
  public static Signature repeatingLast(Type... parameters) {
    return new Signature(List.of(parameters), parameters.length, UNLIMITED);
  }

  /** Returns the signature with these parameters, of which the last may be left out. */
  static Signature optionalLast(Type... parameters) {
    return new Signature(List.of(parameters), parameters.length - 1, parameters.length);
  }

  /** Returns this signature with one more parameter in front. */
  public Signature withFirst(Type first) {
    return new Signature(
        Stream.concat(Stream.of(first), parameters.stream()).toList(),
        minArguments + 1,
        maxArguments == UNLIMITED ? UNLIMITED : maxArguments + 1);
  }

  public boolean accepts(int arguments) {
    return arguments >= minArguments && arguments <= maxArguments;
  }

  public Type parameter(int index) {
    return parameters.get(Math.min(index, parameters.size() - 1));
  }

  /** Returns a phrase such as {@code 1 or 2 arguments}. */
  public String describeCount() {
    if (maxArguments == UNLIMITED) {
      return "at least " + Wording.count(minArguments, "argument");
    }
    String fewer = minArguments < maxArguments ? minArguments + " or " : "";
    return fewer + Wording.count(maxArguments, "argument");
  }
}
