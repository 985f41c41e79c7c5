package dev.orthant.reference;

import static dev.orthant.reference.Dice.option;
import static dev.orthant.reference.ReadGenerator.attribute;
import static dev.orthant.reference.ReadGenerator.current;
import static dev.orthant.reference.ReadGenerator.quoted;
import static dev.orthant.reference.ReadGenerator.structure;

/** Writes the right-hand side of one rule. {@code depth} bounds how far operations nest. */
final class ExpressionGenerator {
  private final Dice dice;
  private final RankedCube cube;
  private final ReadGenerator reads;

  ExpressionGenerator(Dice dice, RankedCube cube, ReadGenerator reads) {
    this.dice = dice;
    this.cube = cube;
    this.reads = reads;
  }

  /** Returns one of the shapes that planning models are made of, or any expression. */
  String formula() {
    return dice.choose(
        option(10, () -> number(dice.between(1, 3))),
        option(3, () -> infix(reads.number(), dice.oneOf("+", "-", "*", "/"), reads.number())),
        option(2, () -> infix(reads.number(), dice.oneOf("+", "-"), factor())),
        option(2, () -> infix(reads.number(), dice.oneOf("*", "/"), factor())),
        option(
            2,
            () ->
                call(
                    dice.oneOf("MAX", "MIN", "ADD", "MUL", "DEL"),
                    reads.broadcast(),
                    reads.broadcast())),
        option(2, () -> reads.broadcast() + " * " + reads.share()),
        option(2, () -> call("IF", onCoordinates(), number(1), number(1))),
        option(1, reads::number),
        option(1, this::constant));
  }

  /** Returns an expression that leaves some cells to the stored values or to later rules. */
  String override() {
    String rest = dice.oneOf("STET()", "CONTINUE()", "CONTINUE()");
    return dice.choose(
        option(3, () -> call("IF", condition(1), number(1), rest)),
        option(2, () -> call("IF", onCoordinates(), rest, number(1))),
        option(3, () -> step(rest)),
        option(1, () -> call("IF", call(dice.oneOf("ISERROR", "ISNULL"), rest), factor(), rest)),
        option(1, () -> rest));
  }

  String rollForward(boolean opened) {
    String prior = reads.prior(opened);
    String inflow = reads.number();
    return dice.choose(
        option(3, () -> infix(prior, "+", inflow)),
        option(3, () -> infix(inflow, dice.oneOf("+", "-"), infix(prior, "*", factor()))),
        option(3, () -> call("MAX", "0", prior + " + " + inflow + " - " + number(0))),
        option(1, () -> call("IF", prior + " > 4", inflow, infix(prior, "+", inflow))),
        option(1, () -> call("IF", call("ISNULL", inflow), prior, inflow)),
        option(1, () -> infix(prior, "+", reads.prior(opened)) + " + " + inflow),
        option(1, () -> step(prior)));
  }

  /** Returns a small change of {@code input}, which it reads once. */
  String step(String input) {
    return dice.choose(
        option(4, () -> infix(input, dice.oneOf("+", "-"), number(0))),
        option(2, () -> infix(input, "*", constant())),
        option(1, () -> call(dice.oneOf("MAX", "MIN"), input, number(0))),
        option(1, () -> input));
  }

  String number(int depth) {
    if (depth == 0) {
      return dice.choose(
          option(28, reads::number),
          option(9, this::factor),
          option(2, () -> dice.oneOf("NULL", "STET()", "CONTINUE()")));
    }
    int below = dice.between(0, depth - 1);
    return dice.choose(
        option(16, () -> infix(number(depth - 1), dice.oneOf("+", "-"), number(below))),
        option(10, () -> infix(number(below), "*", number(depth - 1))),
        option(5, () -> infix(number(depth - 1), "/", number(below))),
        option(10, () -> call("IF", condition(below), number(depth - 1), number(below))),
        option(
            1,
            () -> call("IFS", condition(0), number(below), condition(0), number(below), number(0))),
        option(8, () -> function(depth - 1)),
        option(2, () -> condition(below)),
        option(1, () -> "-(" + number(depth - 1) + ")"),
        option(2, () -> call(dice.oneOf("LEN", "VALUE", "CODE"), text(below))),
        option(2, () -> caught(mayFail(below))),
        option(1, () -> mayFail(below)));
  }

  private String function(int depth) {
    String x = number(depth);
    return dice.choose(
        option(
            5,
            () ->
                call(dice.oneOf("MAX", "MIN", "SUM", "AVERAGE", "PRODUCT", "LAST"), x, number(0))),
        option(3, () -> call(dice.oneOf("ABS", "SIGN", "SQRT", "COS", "ATAN"), x)),
        option(2, () -> call(dice.oneOf("INT", "CEILING", "TRUNC"), x)),
        option(
            2,
            () ->
                call(
                    dice.oneOf("ROUND", "MOD", "QUOTIENT", "POWER"),
                    x,
                    dice.oneOf("0", "2", "3"))));
  }

  /** Returns an expression that is an error in some cells. */
  private String mayFail(int depth) {
    return dice.choose(
        option(3, () -> call("POWER", number(depth), "0.5")),
        option(1, () -> call("LOG", "8", number(depth))),
        option(1, () -> call("IF", condition(depth), "FACT(-1)", number(0))),
        option(1, () -> infix(call("IF", condition(depth), text(0), "NULL"), "+", number(0))),
        option(
            1,
            () ->
                infix(
                    reads.number(),
                    "*",
                    call("PALO.DATA", quoted(""), quoted("Nowhere"), quoted("x")))));
  }

  private String caught(String expression) {
    return call("IF", call("ISERROR", expression), number(0), expression);
  }

  private String condition(int depth) {
    String comparison = dice.oneOf(">", ">", "<", ">=", "<=", "==", "<>");
    return dice.choose(
        option(8, () -> infix(number(depth), comparison, constant())),
        option(3, () -> infix(number(depth), comparison, reads.number())),
        option(5, this::onCoordinates),
        option(1, reads::number),
        option(2, () -> call(dice.oneOf("ISNULL", "ISERROR", "NOT"), number(depth))),
        option(1, () -> infix(text(depth), comparison, text(0))),
        option(
            depth > 0, 4, () -> call(dice.oneOf("AND", "OR"), condition(depth - 1), condition(0))));
  }

  /** Returns a condition on the elements of one or two dimensions. */
  private String onCoordinates() {
    RankedDimension first = dice.pick(cube.dimensions());
    RankedDimension second = dice.pick(cube.dimensions());
    return dice.choose(
        option(5, () -> onElement(first)),
        option(2, () -> call(dice.oneOf("AND", "OR"), onElement(first), onElement(second))),
        option(
            1,
            () ->
                infix(
                    structure("EINDEX", first),
                    dice.oneOf("<", "=="),
                    structure("EINDEX", second))),
        option(
            1, () -> infix(call("RIGHT", current(first)), "==", call("RIGHT", current(second)))));
  }

  private String onElement(RankedDimension dimension) {
    String element = quoted(dice.pick(dimension.ranked()));
    return dice.choose(
        option(
            5, () -> infix(current(dimension), dice.oneOf("==", "==", "!=", "<", ">="), element)),
        option(1, () -> infix(structure("ELEVEL", dimension), "==", "0")),
        option(2, () -> infix(attribute(dimension, DimensionGenerator.AMOUNT), ">", "1")));
  }

  String text(int depth) {
    RankedDimension dimension = dice.pick(cube.dimensions());
    if (depth == 0) {
      return dice.choose(
          option(4, reads::text),
          option(3, () -> current(dimension)),
          option(2, () -> quoted(dice.oneOf("red", "7", "", "A b"))),
          option(1, () -> attribute(dimension, DimensionGenerator.linkTo("A"))),
          option(1, () -> structure(dice.oneOf("EPREV", "ETYPE"), dimension)));
    }
    String inner = text(depth - 1);
    return dice.choose(
        option(2, () -> inner),
        option(3, () -> infix(inner, "|", text(0))),
        option(2, () -> call(dice.oneOf("UPPER", "LOWER", "TRIM", "PROPER", "LEFT"), inner)),
        option(1, () -> call("SUBSTITUTE", inner, quoted("a"), text(0))),
        option(1, () -> call("STR", number(0), "1", "3")),
        option(3, () -> call("IF", condition(0), inner, dice.chance(0.3) ? "STET()" : text(0))));
  }

  /** Returns a number that is the same for many cells, so that sums can be pushed past it. */
  private String factor() {
    RankedDimension dimension = dice.pick(cube.dimensions());
    return dice.choose(
        option(6, this::constant),
        option(3, () -> attribute(dimension, DimensionGenerator.AMOUNT)),
        option(2, reads::broadcast),
        option(1, () -> structure("EINDEX", dimension)));
  }

  private String constant() {
    return dice.oneOf("0", "1", "1", "1", "2", "2", "3", "-1", "4", "0.5", "0.25", "-1.5", "0.98");
  }

  private static String infix(String left, String operator, String right) {
    return "(" + left + " " + operator + " " + right + ")";
  }

  private static String call(String function, String... arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }
}
