package dev.orthant.rules.function;

import static dev.orthant.rules.Type.NUMBER;
import static dev.orthant.rules.Type.TEXT;

import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** The functions that take or give text. A character is a Unicode code point. */
@SuppressWarnings("ImmutableEnumChecker") // a definition has no state
public enum TextFunction implements Builtin {
  CONCATENATE(giving(TEXT, Signature.repeatingLast(TEXT, TEXT), Texts::concatenate)),
  LEN(measuring(Texts::length)),
  CODE(measuring(text -> text.isEmpty() ? 0 : text.codePointAt(0))),
  VALUE(measuring(NumberText::parse)),
  UPPER(mapping(LetterCase::upper)),
  LOWER(mapping(LetterCase::lower)),
  PROPER(mapping(LetterCase::proper)),
  TRIM(mapping(String::strip)),
  CLEAN(mapping(text -> Texts.keep(text, c -> c >= ' '))),
  EXACT(
      giving(
          NUMBER, Signature.of(TEXT, TEXT), x -> Kernels.flagValue(x.text(0).equals(x.text(1))))),
  SEARCH(giving(NUMBER, Signature.of(TEXT, TEXT), WildcardSearch::search)),
  LEFT(counting(Signature.optionalLast(TEXT, NUMBER), Texts::left)),
  RIGHT(counting(Signature.optionalLast(TEXT, NUMBER), Texts::right)),
  MID(counting(Signature.of(TEXT, NUMBER, NUMBER), Texts::middle)),
  REPLACE(counting(Signature.of(TEXT, NUMBER, NUMBER, TEXT), Texts::replace)),
  REPT(counting(Signature.of(TEXT, NUMBER), Texts::repeat)),
  SUBSTITUTE(giving(TEXT, Signature.of(TEXT, TEXT, TEXT), Texts::substitute)),
  CHAR(giving(TEXT, Signature.of(NUMBER), Texts::character)),
  STR(counting(Signature.of(NUMBER, NUMBER, NUMBER), NumberText::format));

  private final Definition definition;

  TextFunction(Definition definition) {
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
  public Value apply(Value[] arguments, Context context) {
    return definition.apply(this, arguments, context);
  }

  private static Definition giving(
      Type result, Signature signature, Function<Arguments, Value> body) {
    return Definition.ofValues(signature, result, (arguments, context) -> body.apply(arguments));
  }

  private static Definition measuring(ToDoubleFunction<String> measure) {
    return giving(NUMBER, Signature.of(TEXT), x -> x.result(measure.applyAsDouble(x.text(0))));
  }

  private static Definition mapping(UnaryOperator<String> map) {
    return giving(TEXT, Signature.of(TEXT), x -> x.result(map.apply(x.text(0))));
  }

  /** Defines a function whose numbers after the first argument are counts or positions. */
  private static Definition counting(Signature signature, Function<Arguments, Value> body) {
    return giving(
        TEXT,
        signature,
        arguments -> {
          for (int i = 1; i < arguments.size(); i++) {
            if (arguments.number(i) < 0) {
              return arguments.error("a count or position cannot be " + arguments.value(i));
            }
          }
          return body.apply(arguments);
        });
  }
}
