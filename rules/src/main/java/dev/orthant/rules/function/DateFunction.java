package dev.orthant.rules.function;

import static dev.orthant.rules.Type.NUMBER;
import static dev.orthant.rules.Type.TEXT;
import static dev.orthant.rules.function.Definition.ofNumbers;
import static dev.orthant.rules.function.Definition.ofValues;

import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import org.jspecify.annotations.Nullable;

/** The functions of dates, which are numbers: seconds since 1970-01-01 UTC. */
@SuppressWarnings("ImmutableEnumChecker") // a definition has no state
public enum DateFunction implements Builtin {
  DATE(ofNumbers(3, x -> Dates.midnight(x[0], x[1], x[2]))),
  WEEKDAY(ofNumbers(1, x -> Dates.weekday(x[0]))),
  NOW(ofValues(Signature.of(), NUMBER, (x, context) -> Value.of(context.now()))),
  DATEVALUE(ofValues(Signature.of(TEXT), NUMBER, (x, context) -> Dates.parse(x))),
  DATEFORMAT(
      ofValues(Signature.of(NUMBER, TEXT), TEXT, (x, context) -> Dates.format(x, x.text(1)))),
  VALUEDATE(ofValues(Signature.of(NUMBER), TEXT, (x, context) -> Dates.format(x, "")));

  private final Definition definition;

  DateFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public String label() {
    return name();
  }

  @Override
  public Signature signature() {
    return definition.signature();
  }

  @Override
  public Type resultType() {
    return definition.resultType();
  }

  @Override
  public @Nullable Kernel kernel() {
    return definition.kernel();
  }

  @Override
  public Value apply(Value[] arguments, Context context) {
    return definition.apply(this, arguments, context);
  }
}
