package dev.orthant.gpu;

import dev.orthant.engine.pipeline.ColumnPart;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * One kind of step, as OpenCL C. Registers hold 64 bits: in the code, {@code $0} is the first that
 * the step reads as a long, {@code %0} the same as a double, and {@code #0} its first immediate.
 */
record Opcode(Kind kind, String code) {
  /** What the code is. */
  enum Kind {
    /** The step's result, as a long. */
    SCALAR,
    /** The doubles of eight rows. */
    VALUES,
    /**
     * The ids of eight rows. The result counts from parameter #1, and above parameter #2 is
     * skipped.
     */
    IDS,
    /** A condition under which the row is skipped. */
    SKIP,
    /** A pointer to the first and the end of some entries, each of which is the result in turn. */
    JOIN
  }

  static final Opcode PARAMETER = new Opcode(Kind.SCALAR, "PARAMETER(#0)");
  static final Opcode READ_TABLE = new Opcode(Kind.SCALAR, "TABLE(#0)[$0]");
  static final Opcode ADD_WHOLE = new Opcode(Kind.SCALAR, "$0 + $1");
  static final Opcode SEARCH = new Opcode(Kind.SCALAR, "as_long(search(TABLE(#0), $0))");
  static final Opcode OR_ELSE = new Opcode(Kind.SCALAR, "%0 == NO_ROW ? $1 : $0");
  static final Opcode VALUES = new Opcode(Kind.VALUES, "column_values(COLUMN(#0), row)");
  static final Opcode IDS = new Opcode(Kind.IDS, "ids(COLUMN(#0), row)");
  static final Opcode SKIP_NEGATIVE = new Opcode(Kind.SKIP, "$0 < 0");
  static final Opcode SKIP_FOUND = new Opcode(Kind.SKIP, "%0 != NO_ROW");
  static final Opcode JOIN = new Opcode(Kind.JOIN, "(TABLE(#0) + $0)");

  static final List<Opcode> ALL =
      Stream.of(
              Stream.of(PARAMETER, READ_TABLE, ADD_WHOLE, SEARCH, OR_ELSE),
              Stream.of(VALUES, IDS, SKIP_NEGATIVE, SKIP_FOUND, JOIN),
              Stream.of(ColumnPart.Part.values()).map(Opcode::of),
              Functions.PRIMITIVES.stream().map(Opcode::of))
          .flatMap(some -> some)
          .toList();

  static Opcode of(ColumnPart.Part part) {
    return new Opcode(Kind.VALUES, "part_" + part + "(COLUMN(#0), row, as_double(PARAMETER(#1)))");
  }

  static Opcode of(Enum<?> operation) {
    return new Opcode(Kind.SCALAR, "as_long(op_" + operation.name() + "(%0, %1, %2))");
  }

  /** Returns the code with names for its three registers and three immediates. */
  String code(IntFunction<String> register, IntFunction<String> immediate) {
    String filled = code;
    for (int index = 0; index < ScanProgram.OPERANDS; index++) {
      filled =
          filled
              .replace("%" + index, "as_double($" + index + ")")
              .replace("$" + index, register.apply(index))
              .replace("#" + index, immediate.apply(index));
    }
    return filled;
  }
}
