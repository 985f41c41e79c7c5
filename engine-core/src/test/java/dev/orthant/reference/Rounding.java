package dev.orthant.reference;

import dev.orthant.rules.Operation;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.Operator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Applies an operation of the function library, and follows the noise of its arguments through. */
final class Rounding {
  /** A function that magnifies noise more than this has a step or a pole within reach. */
  private static final double STEEPEST = 1e4;

  private static final Set<Operation> COMPARISONS =
      Set.copyOf(EnumSet.range(Operator.EQUAL, Operator.GREATER_OR_EQUAL));
  private static final Set<Operation> CONNECTIVES = Set.of(Logic.AND, Logic.OR, Logic.NOT);

  private final Operation.Context context;

  Rounding(Operation.Context context) {
    this.context = context;
  }

  Estimate apply(Operation operation, List<Estimate> arguments) {
    if (arguments.stream().anyMatch(Estimate::isUndecidable) || mayFlip(operation, arguments)) {
      return Estimate.UNDECIDABLE;
    }
    Value result = operation.apply(valuesOf(arguments), context);
    if (!(result instanceof Value.Numeric && operation instanceof Operator operator)) {
      return probed(operation, arguments, result);
    }
    return switch (operator) {
      case ADD, SUBTRACT -> Estimate.sum(result, arguments.get(0), arguments.get(1));
      case MULTIPLY -> Estimate.product(result, arguments.get(0), arguments.get(1));
      case DIVIDE -> Estimate.quotient(result, arguments.get(0), arguments.get(1));
      default -> probed(operation, arguments, result);
    };
  }

  /** Finds the discontinuities that are a single point, which probing would step over. */
  private static boolean mayFlip(Operation operation, List<Estimate> arguments) {
    if (COMPARISONS.contains(operation)) {
      return arguments.get(0).mayTieWith(arguments.get(1));
    }
    if (operation == Operator.DIVIDE) {
      return arguments.get(0).isNumber() && arguments.get(1).mayBeZero();
    }
    return CONNECTIVES.contains(operation) && arguments.stream().anyMatch(Estimate::mayBeZero);
  }

  /** Moves each inexact argument to both ends of its noise, and sees how far the result moves. */
  private Estimate probed(Operation operation, List<Estimate> arguments, Value result) {
    double swing = 0;
    for (int index = 0; index < arguments.size(); index++) {
      Estimate argument = arguments.get(index);
      if (argument.isExact()) {
        continue;
      }
      for (int side : new int[] {-1, 1}) {
        Value[] moved = valuesOf(arguments);
        moved[index] = Value.of(argument.number() + side * argument.noise());
        swing += distance(result, operation.apply(moved, context)) / 2;
      }
    }
    if (swing == 0) {
      return Estimate.exact(result);
    }
    double size = Estimate.exact(result).magnitude();
    double magnitude = size + swing / Estimate.TOLERANCE;
    double inputs = size + arguments.stream().mapToDouble(Estimate::magnitude).sum();
    return magnitude > STEEPEST * inputs
        ? Estimate.UNDECIDABLE
        : Estimate.inexact(result, magnitude);
  }

  private static double distance(Value left, Value right) {
    if (left instanceof Value.Numeric a && right instanceof Value.Numeric b) {
      return Math.abs(a.value() - b.value());
    }
    return left.equals(right) || (left.isError() && right.isError()) ? 0 : Double.POSITIVE_INFINITY;
  }

  private static Value[] valuesOf(List<Estimate> arguments) {
    return arguments.stream().map(Estimate::value).toArray(Value[]::new);
  }
}
