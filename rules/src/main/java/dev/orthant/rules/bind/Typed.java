package dev.orthant.rules.bind;

import dev.orthant.rules.Expression;
import dev.orthant.rules.Operation;
import dev.orthant.rules.Type;
import java.util.List;

/** A bound expression, with as much of its type as is known before it is calculated. */
record Typed(Expression expression, Type type) {
  static Typed unknown(Expression expression) {
    return new Typed(expression, Type.ANY);
  }

  static Typed call(Operation operation, List<Expression> operands) {
    return new Typed(new Expression.Call(operation, operands), operation.resultType());
  }
}
