package dev.orthant.rules.parse;

import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.rules.Wording;
import dev.orthant.rules.function.Operator;
import dev.orthant.rules.parse.AreaParser.Role;
import dev.orthant.rules.parse.Syntax.Coordinate;
import dev.orthant.rules.parse.Token.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses expressions by precedence climbing. */
final class ExpressionParser {
  private static final int COMPARISON = 1;
  private static final int SUM = 2;
  private static final int PRODUCT = 3;

  private final SourceText source;
  private final Tokens tokens;
  private final AreaParser areas;
  private int nesting;

  ExpressionParser(SourceText source, Tokens tokens, AreaParser areas) {
    this.source = source;
    this.tokens = tokens;
    this.areas = areas;
  }

  Syntax expression() {
    return chain(COMPARISON);
  }

  /** Reads operands that are joined by operators of at least this precedence. */
  private Syntax chain(int precedence) {
    Span start = tokens.peek().span();
    Syntax left = operand();
    for (Operator operator = nextOperator();
        operator != null && precedence(operator) >= precedence;
        operator = nextOperator()) {
      tokens.take();
      Syntax right = chain(precedence(operator) + 1);
      left = new Syntax.Binary(operator, left, right, tokens.since(start));
    }
    return left;
  }

  private @Nullable Operator nextOperator() {
    for (Operator operator : Operator.values()) {
      if (tokens.at(operator.label())) {
        return operator;
      }
    }
    return tokens.at("<>") ? Operator.NOT_EQUAL : null;
  }

  private static int precedence(Operator operator) {
    return switch (operator) {
      case MULTIPLY, DIVIDE -> PRODUCT;
      case ADD, SUBTRACT, JOIN -> SUM;
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> COMPARISON;
    };
  }

  Syntax operand() {
    if (++nesting > Syntax.MAX_DEPTH) {
      throw source.tooDeep(tokens.peek().span());
    }
    Syntax operand = tokens.at("-") || tokens.at("+") ? signed(tokens.take()) : unsigned();
    nesting--;
    return operand;
  }

  private Syntax signed(Token sign) {
    if (tokens.at(Kind.NUMBER)) {
      return number(sign.text() + tokens.take().text(), tokens.since(sign.span()));
    }
    if (sign.is("+")) {
      throw tokens.expected("a number after the sign");
    }
    if (tokens.peek().isWord("NULL")) {
      throw tokens.refuseNext("NULL takes no sign");
    }
    return new Syntax.Negation(unsigned(), tokens.since(sign.span()));
  }

  private Syntax unsigned() {
    Token first = tokens.take();
    return switch (first.kind()) {
      case NUMBER -> number(first.text(), first.span());
      case STRING -> new Syntax.Constant(Value.of(first.text()), Type.TEXT, first.span());
      case WORD -> afterWord(first);
      case NAME -> cubeReference(first.asName());
      case SYMBOL, END -> afterSymbol(first);
    };
  }

  private Syntax number(String digits, Span span) {
    double number = Double.parseDouble(digits);
    if (Double.isInfinite(number)) {
      throw source.syntaxError(span, "this number is too large");
    }
    return new Syntax.Constant(Value.of(number), Type.NUMBER, span);
  }

  private Syntax afterSymbol(Token symbol) {
    if (symbol.is("[") || symbol.is("[[")) {
      List<Item> items = areas.items(symbol.is("[") ? Role.REFERENCE : Role.MARKER);
      return new Syntax.CellReference(items, tokens.since(symbol.span()));
    }
    if (symbol.is("!")) {
      return new Syntax.CurrentElement(tokens.name(), tokens.since(symbol.span()));
    }
    if (symbol.is("(")) {
      Syntax inner = expression();
      close(")", "an operator or ')'");
      return inner;
    }
    throw source.syntaxError(symbol.span(), Slips.expected("a value", symbol));
  }

  private Syntax afterWord(Token word) {
    if (word.isWord("NULL")) {
      return new Syntax.Constant(Value.NULL, Type.ANY, word.span());
    }
    if (tokens.at(":")) {
      throw source.syntaxError(word.span(), "a rule has one scope at most, right after its '='");
    }
    if (!tokens.skip("(")) {
      throw source.syntaxError(
          word.span(),
          "%1$s is not a value. Write %2$s(...) for a function, or [%1$s] for a cell"
              .formatted(Wording.quote(word.text()), word.text()));
    }
    List<Syntax> arguments = tokens.at(")") ? List.of() : tokens.commaSeparated(this::expression);
    close(")", "an operator, ',' or ')'");
    return new Syntax.Call(word.asName(), arguments, tokens.since(word.span()));
  }

  private Syntax cubeReference(Name cube) {
    if (!tokens.skip("[")) {
      throw source.syntaxError(
          cube.span(),
          "a name is not a value. Write [%s] for a cell, or use double quotes for text"
              .formatted(Wording.quote(cube.text())));
    }
    List<Coordinate> coordinates = tokens.commaSeparated(this::coordinate);
    close("]", "',' or ']'");
    return new Syntax.CubeReference(cube, coordinates, tokens.since(cube.span()));
  }

  private Coordinate coordinate() {
    Name dimension = tokens.name();
    if (!tokens.skip(":")) {
      throw tokens.expected("':' and an element, as a cube reference names its dimensions");
    }
    if (tokens.at(Kind.NAME) && !tokens.peekSecond().is("[")) {
      return new Coordinate.Named(dimension, tokens.name());
    }
    return new Coordinate.Calculated(dimension, expression());
  }

  private void close(String bracket, String wanted) {
    if (!tokens.skip(bracket)) {
      throw tokens.refuseNext(Slips.afterExpression(wanted, tokens.peek()));
    }
  }
}
