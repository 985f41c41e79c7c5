package dev.orthant.rules.function;

import dev.orthant.rules.Operation;

/** An operation that a rule can name, with what the binder needs to check a call of it. */
public sealed interface Builtin extends Operation
    permits Operator, Logic, NumberFunction, TextFunction, DateFunction, StructureFunction {
  Signature signature();
}
