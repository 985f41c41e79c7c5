package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Call;
import dev.orthant.rules.Operation;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.NumberFunction;
import dev.orthant.rules.function.Operator;
import org.jspecify.annotations.Nullable;

/** Applies an operation: by a vector loop for the common ones, else by its kernel row by row. */
final class CallStep extends Step {
  private final Call call;
  private final Step[] arguments;
  private final Operation.Context context;

  CallStep(Call call, Step[] arguments, Operation.Context context, Workspace workspace) {
    super(workspace);
    this.call = call;
    this.arguments = arguments;
    this.context = context;
  }

  @Override
  void run(Cursor cursor) {
    int count = cursor.count();
    Operation operation = call.operation();
    if (operation == Logic.IF) {
      Vectors.choose(arguments[0].values, arguments[1].values, arguments[2].values, values, count);
      mayBeNull = arguments[1].mayBeNull || arguments[2].mayBeNull;
      bound = Math.max(arguments[1].bound, arguments[2].bound);
      spoilBy(arguments[0], count);
    } else if (operation instanceof Operator operator && operator != Operator.JOIN) {
      operate(operator, arguments[0], arguments[1], count);
    } else if ((operation == NumberFunction.MAX || operation == NumberFunction.MIN)
        && arguments.length == 2) {
      Vectors.extreme(
          arguments[0].values, arguments[1].values, operation == NumberFunction.MAX, values, count);
      mayBeNull = arguments[0].mayBeNull && arguments[1].mayBeNull;
      bound = Math.max(arguments[0].bound, arguments[1].bound);
      spoilBy(arguments[0], count);
      spoilBy(arguments[1], count);
    } else {
      applyByRow(operation.kernel(), count);
    }
  }

  private void operate(Operator operator, Step left, Step right, int count) {
    double[] a = left.values;
    double[] b = right.values;
    switch (operator) {
      case ADD, SUBTRACT -> {
        if (operator == Operator.ADD) {
          Vectors.add(a, b, values, count);
        } else {
          Vectors.subtract(a, b, values, count);
        }
        mayBeNull = left.mayBeNull && right.mayBeNull;
        bound = left.bound + right.bound;
      }
      case MULTIPLY -> {
        mayBeNull = left.mayBeNull || right.mayBeNull;
        Vectors.multiply(a, b, mayBeNull, values, count);
        bound =
            left.isFinite() && right.isFinite()
                ? left.bound * right.bound
                : Double.POSITIVE_INFINITY;
      }
      default -> {
        if (operator == Operator.DIVIDE) {
          Vectors.divide(a, b, values, count);
          measure(count);
        } else {
          Vectors.compare(operator, a, b, values, count);
          mayBeNull = true;
          bound = 1;
        }
        spoilBy(left, count);
        spoilBy(right, count);
      }
    }
  }

  /** Sends the rows in which an argument is special down the slow road. */
  private void spoilBy(Step argument, int count) {
    if (!argument.isFinite()) {
      for (int i = 0; i < count; i++) {
        values[i] = Double.isFinite(argument.values[i]) ? values[i] : Double.NaN;
      }
      bound = Double.POSITIVE_INFINITY;
    }
  }

  private void applyByRow(Operation.@Nullable Kernel kernel, int count) {
    double[] row = new double[arguments.length];
    for (int i = 0; i < count; i++) {
      boolean finite = true;
      for (int argument = 0; argument < row.length; argument++) {
        row[argument] = arguments[argument].values[i];
        finite &= Double.isFinite(row[argument]);
      }
      values[i] = kernel != null && finite ? kernel.apply(row) : Double.NaN;
    }
    measure(count);
  }

  @Override
  Value special(Cursor cursor, int index) {
    return call.evaluate(argument -> arguments[argument].value(cursor, index), context);
  }
}
