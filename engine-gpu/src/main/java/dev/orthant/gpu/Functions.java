package dev.orthant.gpu;

import dev.orthant.engine.device.DeviceException;
import dev.orthant.rules.Operation;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.NumberFunction;
import dev.orthant.rules.function.Operator;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The operations of the rule language, as steps that call {@code values.cl}. */
final class Functions {
  /** These are made of others. */
  private static final Set<Operation> DERIVED =
      Set.of(NumberFunction.PI, NumberFunction.AVERAGE, NumberFunction.COUNT);

  /** These take any number of arguments, which are folded two at a time. */
  private static final Set<Operation> LISTS =
      Set.of(
          Logic.AND,
          Logic.OR,
          NumberFunction.SUM,
          NumberFunction.PRODUCT,
          NumberFunction.MIN,
          NumberFunction.MAX,
          NumberFunction.FIRST,
          NumberFunction.LAST);

  /** These may differ from Java's in the last digits. */
  private static final Set<Operation> APPROXIMATE =
      Set.of(
          NumberFunction.SIN,
          NumberFunction.COS,
          NumberFunction.TAN,
          NumberFunction.ASIN,
          NumberFunction.ACOS,
          NumberFunction.ATAN,
          NumberFunction.EXP,
          NumberFunction.LN,
          NumberFunction.LOG10,
          NumberFunction.LOG,
          NumberFunction.POWER);

  /** The operations that {@code values.cl} has. */
  static final List<Enum<?>> PRIMITIVES =
      Stream.<Operation[]>of(Operator.values(), Logic.values(), NumberFunction.values())
          .flatMap(Stream::of)
          .filter(operation -> operation.kernel() != null && !DERIVED.contains(operation))
          .<Enum<?>>map(operation -> (Enum<?>) operation)
          .toList();

  private Functions() {}

  static boolean isApproximate(Operation operation) {
    return APPROXIMATE.contains(operation);
  }

  /** Whether a change in an argument's last digits can change only those of the result. */
  static boolean isSmoothIn(Operation operation, int argument) {
    return operation == Operator.ADD
        || operation == Operator.SUBTRACT
        || operation == Operator.MULTIPLY
        || operation == NumberFunction.EXP
        || operation == NumberFunction.ABS
        || (operation == Operator.DIVIDE && argument == 0)
        || (operation == Logic.IF && argument > 0);
  }

  /** Returns the register of a call's result, which is not finite if the CPU has to decide it. */
  static int call(Operation operation, IntList arguments, ScanProgram program)
      throws DeviceException {
    if (operation == NumberFunction.PI) {
      return program.number(Math.PI);
    }
    if (operation == NumberFunction.AVERAGE) {
      int sum = call(NumberFunction.SUM, arguments, program);
      return call(Operator.DIVIDE, IntList.of(sum, program.number(arguments.size())), program);
    }
    if (operation == NumberFunction.COUNT) {
      // The arguments matter only if one is an error.
      int last = call(NumberFunction.LAST, arguments, program);
      return call(NumberFunction.LAST, IntList.of(last, program.number(arguments.size())), program);
    }
    if (!(operation instanceof Enum<?> constant && PRIMITIVES.contains(constant))) {
      throw DeviceException.unsuited(operation.label() + " runs only on the CPU");
    }
    Opcode opcode = Opcode.of(constant);
    if (!LISTS.contains(operation) || (operation instanceof Logic && arguments.size() == 1)) {
      return program.add(opcode, arguments);
    }
    return arguments
        .intStream()
        .reduce((a, b) -> program.add(opcode, IntList.of(a, b)))
        .orElseThrow();
  }
}
