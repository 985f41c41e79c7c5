package dev.orthant.rules.function;

import static dev.orthant.rules.Type.ANY;
import static dev.orthant.rules.Type.NUMBER;
import static dev.orthant.rules.function.Kernels.flag;

import dev.orthant.model.Doubles;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.rules.Wording;

/** Conditions. Any number but 0 is true; a true result is 1 and a false one is null. */
@SuppressWarnings("ImmutableEnumChecker") // signatures are immutable and kernels have no state
public enum Logic implements Builtin {
  IF(Signature.of(NUMBER, ANY, ANY), x -> x[0] != 0 ? x[1] : x[2]),
  AND(Signature.repeatingLast(NUMBER), x -> flag(countTrue(x) == x.length)),
  OR(Signature.repeatingLast(NUMBER), x -> flag(countTrue(x) > 0)),
  NOT(Signature.of(NUMBER), x -> flag(x[0] == 0)),
  ISERROR(Signature.of(ANY), x -> flag(false)),
  ISNULL(Signature.of(ANY), x -> flag(Doubles.isNull(x[0])));

  private final Signature signature;
  private final Kernel kernel;

  Logic(Signature signature, Kernel kernel) {
    this.signature = signature;
    this.kernel = kernel;
  }

  /**
   * Decides the condition of an {@code IF}, for evaluators that calculate only the chosen branch.
   * Returns 1 for true, null for false, or the error that is then the result.
   */
  public static Value truth(Value condition) {
    if (condition instanceof Value.Text) {
      return Value.error("IF: a condition is a number, not " + Wording.describe(condition));
    }
    return condition.isError() ? condition : Kernels.flagValue(condition.encoded() != 0);
  }

  @Override
  public String label() {
    return name();
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public Type resultType() {
    return this == IF ? ANY : NUMBER;
  }

  @Override
  public Kernel kernel() {
    return kernel;
  }

  @Override
  public Value apply(Value[] arguments, Context context) {
    return switch (this) {
      case IF -> choose(truth(arguments[0]), arguments[1], arguments[2]);
      case ISERROR -> Kernels.flagValue(arguments[0].isError());
      case AND, OR, NOT, ISNULL -> Arguments.apply(this, arguments, x -> x.calculate(kernel));
    };
  }

  private static Value choose(Value truth, Value ifTrue, Value ifFalse) {
    if (truth.isError()) {
      return truth;
    }
    return truth.isNull() ? ifFalse : ifTrue;
  }

  private static int countTrue(double[] conditions) {
    int count = 0;
    for (double condition : conditions) {
      count += condition != 0 ? 1 : 0;
    }
    return count;
  }
}
