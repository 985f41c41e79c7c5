package dev.orthant.rules.function;

import static dev.orthant.rules.TestModel.SCHEMA;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.Schema;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Operation;
import dev.orthant.rules.Value;
import dev.orthant.rules.compile.RuleCompiler;
import java.util.List;

/**
 * Calculates expressions without an engine. They stand in a cube with two cells to read, {@code
 * ['Text']} and {@code ['Broken']}, whose types the binder cannot know.
 */
record Calculator(Operation.Context context, String row) {
  private static final Schema WITH_INPUTS =
      SCHEMA
          .withDimension(Dimension.of("Input", "Text", "Broken"))
          .withCube("Inputs", List.of("Input"));
  private static final CubeSchema INPUTS = WITH_INPUTS.cube("Inputs");
  private static final List<Value> CELLS = List.of(Value.of("abc"), Value.error("broken"));

  static Expression compile(String expression) {
    return RuleCompiler.compileOne("[] = " + expression, "test", INPUTS, WITH_INPUTS).body();
  }

  Value calculate(String expression) {
    return calculate(compile(expression));
  }

  Value calculate(Expression expression) {
    if (expression instanceof Expression.Call call) {
      Value[] arguments = call.operands().stream().map(this::calculate).toArray(Value[]::new);
      return call.operation().apply(arguments, context);
    }
    if (expression instanceof Expression.Reference reference) {
      return CELLS.get(reference.steps().get(0).from(0, INPUTS.dimension(0)));
    }
    return expression instanceof Expression.Literal literal ? literal.value() : Value.of(row);
  }
}
