package dev.orthant.rules.function;

import static dev.orthant.model.Doubles.NULL;
import static dev.orthant.model.Doubles.isNull;
import static dev.orthant.model.Doubles.present;
import static dev.orthant.rules.function.Kernels.flag;

import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.rules.Wording;
import org.jspecify.annotations.Nullable;

/**
 * The binary operators.
 *
 * <p>A product or quotient with a null operand is null whatever the other operand is, even an
 * error. That is what lets the engine skip the empty cells of either side.
 */
@SuppressWarnings("ImmutableEnumChecker") // signatures are immutable and kernels have no state
public enum Operator implements Builtin {
  ADD("+", Type.NUMBER, x -> x[0] + x[1]),
  SUBTRACT("-", Type.NUMBER, x -> isNull(x[1]) ? x[0] : present(x[0] - x[1])),
  MULTIPLY("*", Type.NUMBER, x -> isNull(x[0]) || isNull(x[1]) ? NULL : present(x[0] * x[1])),
  DIVIDE("/", Type.NUMBER, x -> isNull(x[0]) || x[1] == 0 ? NULL : present(x[0] / x[1])),
  EQUAL("==", Type.ANY, x -> flag(x[0] == x[1])),
  NOT_EQUAL("!=", Type.ANY, x -> flag(x[0] != x[1])),
  LESS("<", Type.ANY, x -> flag(x[0] < x[1])),
  LESS_OR_EQUAL("<=", Type.ANY, x -> flag(x[0] <= x[1])),
  GREATER(">", Type.ANY, x -> flag(x[0] > x[1])),
  GREATER_OR_EQUAL(">=", Type.ANY, x -> flag(x[0] >= x[1])),
  JOIN("|", Type.TEXT, null);

  private final String symbol;
  private final Signature signature;
  private final @Nullable Kernel kernel;

  Operator(String symbol, Type operands, @Nullable Kernel kernel) {
    this.symbol = symbol;
    this.signature = Signature.of(operands, operands);
    this.kernel = kernel;
  }

  @Override
  public String label() {
    return symbol;
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public Type resultType() {
    return this == JOIN ? Type.TEXT : Type.NUMBER;
  }

  @Override
  public @Nullable Kernel kernel() {
    return kernel;
  }

  @Override
  public Value apply(Value[] operands, Context context) {
    if ((this == MULTIPLY || this == DIVIDE) && (operands[0].isNull() || operands[1].isNull())) {
      return Value.NULL;
    }
    return Arguments.apply(this, operands, this::calculate);
  }

  private Value calculate(Arguments operands) {
    if (kernel == null) {
      return Texts.concatenate(operands);
    }
    return operands.hasText() ? compareText(operands, kernel) : operands.calculate(kernel);
  }

  /** Finds the order of two texts, and lets the kernel compare that with 0. */
  private Value compareText(Arguments operands, Kernel comparison) {
    Value left = operands.value(0);
    Value right = operands.value(1);
    if (left instanceof Value.Numeric || right instanceof Value.Numeric) {
      return operands.error(
          "cannot compare " + Wording.describe(left) + " with " + Wording.describe(right));
    }
    int order =
        this == EQUAL || this == NOT_EQUAL
            ? operands.text(0).compareTo(operands.text(1))
            : TextOrder.compare(operands.text(0), operands.text(1));
    return Value.decode(comparison.apply(new double[] {order, 0}));
  }
}
