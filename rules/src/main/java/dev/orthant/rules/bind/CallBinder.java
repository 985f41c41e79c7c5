package dev.orthant.rules.bind;

import static dev.orthant.rules.Type.ANY;
import static dev.orthant.rules.Type.NUMBER;
import static dev.orthant.rules.Type.TEXT;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.rules.Addresses;
import dev.orthant.rules.Diagnostic.Code;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Builtin;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.NumberFunction;
import dev.orthant.rules.function.Signature;
import dev.orthant.rules.function.StructureFunction;
import dev.orthant.rules.parse.SourceText;
import dev.orthant.rules.parse.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Binds one call of a function, in the way that {@link Functions} lists for its name. */
final class CallBinder {
  private static final Signature LOOKUP = Signature.repeatingLast(TEXT, TEXT, TEXT);
  private static final Signature IFS = Signature.repeatingLast(NUMBER, ANY);

  /** The argument of a PALO function that follows the database and the cube or dimension. */
  private static final int FIRST_ELEMENT = 2;

  private final Resolver resolver;
  private final SourceText source;
  private final ExpressionBinder binder;
  private final Syntax.Call call;
  private final String name;
  private final String ruleText;

  /** Takes the binder for the depth at which the call stands. */
  CallBinder(Resolver resolver, ExpressionBinder binder, Syntax.Call call, String ruleText) {
    this.resolver = resolver;
    this.source = resolver.source();
    this.binder = binder;
    this.call = call;
    this.name = call.function().text().toUpperCase(Locale.ROOT);
    this.ruleText = ruleText;
  }

  Typed bind() {
    Function<CallBinder, Typed> form = Functions.BY_NAME.get(name);
    if (form == null) {
      throw source.unknown(
          Code.UNKNOWN_FUNCTION,
          "there is no function",
          call.function(),
          Functions.BY_NAME.keySet());
    }
    return form.apply(this);
  }

  Typed plain(Builtin function) {
    return Typed.call(function, arguments(function.signature(), binder));
  }

  Typed structure(StructureFunction function) {
    Signature signature = function.signature().withFirst(TEXT);
    List<Expression> operands = argumentsAfterDatabase(signature);
    // Each text after the dimension is one of its elements.
    Mentions.string(call.arguments().get(1))
        .flatMap(dimension -> resolver.schema().findDimension(dimension.text()))
        .ifPresent(
            dimension ->
                IntStream.range(FIRST_ELEMENT, call.arguments().size())
                    .filter(index -> signature.parameter(index) == TEXT)
                    .forEach(index -> noteAddress(index, dimension)));
    return Typed.call(function, operands);
  }

  private void noteAddress(int argument, Dimension dimension) {
    resolver.mentions().address(call.arguments().get(argument), dimension);
  }

  Typed withoutArguments(Expression meaning) {
    checkCount(Signature.of());
    return Typed.unknown(meaning);
  }

  /** Adds what makes a draw a pure function: a text for this call site, and the current cell. */
  Typed random(NumberFunction function, Signature written) {
    List<Expression> operands = arguments(written, binder);
    binder.checkRoomBelow(call.span());
    // Texts that are compiled apart share their offsets, so the cube and the rule count too.
    String site =
        resolver.own().name()
            + ":"
            + Integer.toHexString(ruleText.hashCode())
            + ":"
            + call.span().start();
    operands.add(new Expression.Literal(Value.of(site)));
    for (int axis = 0; axis < resolver.own().axes(); axis++) {
      operands.add(new Expression.CurrentElement(axis));
    }
    return Typed.call(function, operands);
  }

  Typed exists() {
    List<Expression> operands = arguments(Logic.ISNULL.signature(), binder.below(call.span()));
    return Typed.call(Logic.NOT, List.of(new Expression.Call(Logic.ISNULL, operands)));
  }

  Typed ifs() {
    checkCount(IFS);
    return Typed.unknown(branches(call.arguments(), binder));
  }

  /** Binds pairs of a condition and a value, and perhaps a last value, as nested IFs. */
  private Expression branches(List<Syntax> rest, ExpressionBinder level) {
    if (rest.size() < 2) {
      return rest.isEmpty() ? new Expression.Literal(Value.NULL) : level.bind(rest.get(0));
    }
    ExpressionBinder operands = level.below(rest.get(0).span());
    return new Expression.Call(
        Logic.IF,
        List.of(
            operands.bind(rest.get(0), NUMBER, name),
            operands.bind(rest.get(1)),
            branches(rest.subList(2, rest.size()), operands)));
  }

  Typed lookup() {
    List<Expression> operands = argumentsAfterDatabase(LOOKUP);
    Expression cubeName = operands.get(0);
    List<Expression> coordinates = operands.subList(1, operands.size());
    if (cubeName instanceof Expression.Literal literal) {
      CubeSchema cube = Addresses.cube(literal.value(), resolver.own(), resolver.schema());
      if (cube != null && cube.axes() != coordinates.size()) {
        throw source.refusal(
            Code.ARGUMENT_COUNT, call.span(), Addresses.arityMessage(cube, coordinates.size()));
      }
      for (int axis = 0; cube != null && axis < cube.axes(); axis++) {
        noteAddress(FIRST_ELEMENT + axis, cube.dimension(axis));
      }
    }
    return Typed.unknown(new Expression.Lookup(cubeName, coordinates));
  }

  Typed marker() {
    for (Syntax argument : call.arguments()) {
      if (!(argument instanceof Syntax.Constant || argument instanceof Syntax.CurrentElement)) {
        throw source.refusal(
            Code.INVALID_MARKER,
            argument.span(),
            "PALO.MARKER takes only strings and !'Dimension'. Use PALO.DATA instead");
      }
    }
    return lookup();
  }

  private List<Expression> argumentsAfterDatabase(Signature signature) {
    checkCount(signature);
    Syntax database = call.arguments().get(0);
    if (!(database instanceof Syntax.Constant constant && constant.value().isNull())) {
      throw source.refusal(
          Code.UNKNOWN_DATABASE,
          database.span(),
          "there is one database, so the first argument of " + name + " must be \"\"");
    }
    List<Expression> operands = arguments(signature, binder);
    return operands.subList(1, operands.size());
  }

  /** Returns, in a new list, the arguments as the operands of a node at the given level. */
  private List<Expression> arguments(Signature signature, ExpressionBinder level) {
    checkCount(signature);
    List<Expression> operands = new ArrayList<>();
    for (Syntax argument : call.arguments()) {
      operands.add(
          level.below(call.span()).bind(argument, signature.parameter(operands.size()), name));
    }
    return operands;
  }

  private void checkCount(Signature signature) {
    int given = call.arguments().size();
    if (!signature.accepts(given)) {
      throw source.refusal(
          Code.ARGUMENT_COUNT,
          call.span(),
          name + " takes " + signature.describeCount() + ", not " + given);
    }
  }
}
