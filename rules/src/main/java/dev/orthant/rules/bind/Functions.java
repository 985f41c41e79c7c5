package dev.orthant.rules.bind;

import dev.orthant.rules.Expression;
import dev.orthant.rules.Type;
import dev.orthant.rules.function.Builtin;
import dev.orthant.rules.function.DateFunction;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.NumberFunction;
import dev.orthant.rules.function.Operator;
import dev.orthant.rules.function.Signature;
import dev.orthant.rules.function.StructureFunction;
import dev.orthant.rules.function.TextFunction;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every name that a rule can call, with the way to bind a call of it. */
final class Functions {
  /** Sorted, so that a misspelling always gets the same suggestion. */
  static final Map<String, Function<CallBinder, Typed>> BY_NAME = index();

  private Functions() {}

  private static Map<String, Function<CallBinder, Typed>> index() {
    SortedMap<String, Function<CallBinder, Typed>> table = new TreeMap<>();
    Stream.<Builtin[]>of(
            Logic.values(), NumberFunction.values(), TextFunction.values(), DateFunction.values())
        .flatMap(Stream::of)
        .forEach(function -> table.put(function.label(), call -> call.plain(function)));
    for (StructureFunction function : StructureFunction.values()) {
      table.put(function.label(), call -> call.structure(function));
    }
    table.put("ADD", call -> call.plain(Operator.ADD));
    table.put("DEL", call -> call.plain(Operator.SUBTRACT));
    table.put("MUL", call -> call.plain(Operator.MULTIPLY));
    table.put("DIV", call -> call.plain(Operator.DIVIDE));
    table.put("EQ", call -> call.plain(Operator.EQUAL));
    table.put("NE", call -> call.plain(Operator.NOT_EQUAL));
    table.put("LT", call -> call.plain(Operator.LESS));
    table.put("LE", call -> call.plain(Operator.LESS_OR_EQUAL));
    table.put("GT", call -> call.plain(Operator.GREATER));
    table.put("GE", call -> call.plain(Operator.GREATER_OR_EQUAL));
    table.put("RAND", call -> call.random(NumberFunction.RAND, Signature.of()));
    table.put(
        "RANDBETWEEN",
        call -> call.random(NumberFunction.RANDBETWEEN, Signature.of(Type.NUMBER, Type.NUMBER)));
    table.put("STET", call -> call.withoutArguments(new Expression.Stet()));
    table.put("CONTINUE", call -> call.withoutArguments(new Expression.Continue()));
    table.put("IFS", CallBinder::ifs);
    table.put("EXISTS", CallBinder::exists);
    table.put("PALO.DATA", CallBinder::lookup);
    table.put("PALO.MARKER", CallBinder::marker);
    return Collections.unmodifiableMap(table);
  }
}
