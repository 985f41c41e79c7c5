package dev.orthant.rules.function;

import dev.orthant.rules.Operation.Context;
import dev.orthant.rules.Operation.Kernel;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import java.util.Collections;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a function takes and gives, and how it gets from one to the other. */
record Definition(
    Signature signature,
    Type resultType,
    @Nullable Kernel kernel,
    BiFunction<Arguments, Context, Value> body) {

  /** Defines a function of so many numbers by a calculation that need not think of null. */
  static Definition ofNumbers(int count, Kernel plain) {
    Signature signature = new Signature(Collections.nCopies(count, Type.NUMBER), count, count);
    return ofKernel(signature, Kernels.ofFixed(plain));
  }

  /** Defines a function of one or more numbers by a calculation that need not think of null. */
  static Definition ofList(Kernel plain) {
    return ofKernel(Signature.repeatingLast(Type.NUMBER), Kernels.ofList(plain));
  }

  static Definition ofKernel(Signature signature, Kernel kernel) {
    return new Definition(
        signature, Type.NUMBER, kernel, (arguments, context) -> arguments.calculate(kernel));
  }

  /** Defines a function that has no kernel, because it involves text or the context. */
  static Definition ofValues(
      Signature signature, Type resultType, BiFunction<Arguments, Context, Value> body) {
    return new Definition(signature, resultType, null, body);
  }

  Value apply(Builtin function, Value[] values, Context context) {
    return Arguments.apply(function, values, arguments -> body.apply(arguments, context));
  }
}
