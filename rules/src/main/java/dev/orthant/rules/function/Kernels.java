package dev.orthant.rules.function;

import dev.orthant.model.Doubles;
import dev.orthant.rules.Operation.Kernel;
import dev.orthant.rules.Value;

/** Decides for calculations on plain numbers when their result is null. */
final class Kernels {
  static final Value TRUE = Value.of(1);

  private Kernels() {}

  /** Returns 1 for true and null for false, in the encoding of {@link Doubles}. */
  static double flag(boolean condition) {
    return condition ? 1 : Doubles.NULL;
  }

  /** Returns 1 for true and null for false. */
  static Value flagValue(boolean condition) {
    return condition ? TRUE : Value.NULL;
  }

  /** Returns a kernel in which a result of 0 is null if the first argument is null. */
  static Kernel ofFixed(Kernel plain) {
    return arguments -> {
      double result = plain.apply(arguments);
      return result == 0 && Doubles.isNull(arguments[0]) ? Doubles.NULL : Doubles.present(result);
    };
  }

  /** Returns a kernel in which a result of 0 is null if all arguments are null. */
  static Kernel ofList(Kernel plain) {
    return arguments -> {
      double result = plain.apply(arguments);
      return result == 0 && allNull(arguments) ? Doubles.NULL : Doubles.present(result);
    };
  }

  private static boolean allNull(double[] arguments) {
    for (double argument : arguments) {
      if (!Doubles.isNull(argument)) {
        return false;
      }
    }
    return true;
  }
}
