package dev.orthant.rules.function;

import static dev.orthant.rules.function.Definition.ofList;
import static dev.orthant.rules.function.Definition.ofNumbers;

import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import org.jspecify.annotations.Nullable;

/**
 * The functions from numbers to a number. Roots, logarithms and arcs are 0 outside their domain.
 */
@SuppressWarnings("ImmutableEnumChecker") // a definition has no state
public enum NumberFunction implements Builtin {
  ABS(ofNumbers(1, x -> Math.abs(x[0]))),
  SIGN(ofNumbers(1, x -> Math.signum(x[0]))),
  SIN(ofNumbers(1, x -> Math.sin(x[0]))),
  COS(ofNumbers(1, x -> Math.cos(x[0]))),
  TAN(ofNumbers(1, x -> Math.tan(x[0]))),
  ASIN(ofNumbers(1, x -> Math.abs(x[0]) <= 1 ? Math.asin(x[0]) : 0)),
  ACOS(ofNumbers(1, x -> Math.abs(x[0]) <= 1 ? Math.acos(x[0]) : 0)),
  ATAN(ofNumbers(1, x -> Math.atan(x[0]))),
  PI(Definition.ofKernel(Signature.of(), x -> Math.PI)),

  EXP(ofNumbers(1, x -> Math.exp(x[0]))),
  SQRT(ofNumbers(1, x -> x[0] > 0 ? Math.sqrt(x[0]) : 0)),
  LN(ofNumbers(1, x -> x[0] > 0 ? Math.log(x[0]) : 0)),
  LOG10(ofNumbers(1, x -> x[0] > 0 ? Math.log10(x[0]) : 0)),
  LOG(ofNumbers(2, x -> x[0] > 0 && x[1] > 0 ? Numbers.logarithm(x[0], x[1]) : 0)),
  POWER(ofNumbers(2, x -> x[0] == 0 && x[1] < 0 ? Double.NaN : Math.pow(x[0], x[1]))),
  FACT(ofNumbers(1, x -> Numbers.factorial(x[0]))),

  CEILING(ofNumbers(1, x -> Math.ceil(x[0]))),
  FLOOR(ofNumbers(1, x -> Math.floor(x[0]))),
  INT(FLOOR.definition),
  TRUNC(ofNumbers(1, x -> Numbers.truncate(x[0]))),
  ROUND(ofNumbers(2, x -> Numbers.round(x[0], (int) x[1]))),
  EVEN(ofNumbers(1, x -> Numbers.awayFromZeroToParity(x[0], 0))),
  ODD(ofNumbers(1, x -> Numbers.awayFromZeroToParity(x[0], 1))),
  MOD(ofNumbers(2, x -> x[1] == 0 ? 0 : x[0] - x[1] * Math.floor(x[0] / x[1]))),
  QUOTIENT(ofNumbers(2, x -> x[1] == 0 ? 0 : Numbers.truncate(x[0] / x[1]))),

  SUM(ofList(Numbers::sum)),
  PRODUCT(ofList(Numbers::product)),
  MIN(ofList(Numbers::min)),
  MAX(ofList(Numbers::max)),
  AVERAGE(ofList(x -> Numbers.sum(x) / x.length)),
  COUNT(ofList(x -> x.length)),
  FIRST(ofList(x -> x[0])),
  LAST(ofList(x -> x[x.length - 1])),

  /** Takes the texts that identify a draw: its call site and the elements of the current cell. */
  RAND(Definition.ofValues(Signature.repeatingLast(Type.TEXT), Type.NUMBER, Draws::fraction)),
  /** Takes the two bounds, then the same texts as {@link #RAND}. */
  RANDBETWEEN(
      Definition.ofValues(
          Signature.repeatingLast(Type.NUMBER, Type.NUMBER, Type.TEXT),
          Type.NUMBER,
          Draws::between));

  private final Definition definition;

  NumberFunction(Definition definition) {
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
