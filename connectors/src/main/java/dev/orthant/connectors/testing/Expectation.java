package dev.orthant.connectors.testing;

import dev.orthant.connectors.json.Json;
import dev.orthant.connectors.text.Place;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.function.Predicate;

/** What a test says of one cell. */
record Expectation(List<String> cell, Place place, String description, Predicate<Value> test) {
  private static final double TOLERANCE = 1e-9;

  static Expectation parse(Json json) {
    List<Json> pair = json.pair("[[element, ...], value]");
    List<String> cell = pair.get(0).texts();
    Json expected = pair.get(1);
    Place place = json.place();
    if (expected.isNumber()) {
      return new Expectation(cell, place, expected.toString(), v -> isNear(v, expected.number()));
    }
    if (expected.isText() || expected.isNull()) {
      Value value = expected.isNull() ? Value.NULL : Value.of(expected.text());
      return new Expectation(cell, place, describe(value), value::equals);
    }
    if (isFlag(expected, "error")) {
      return new Expectation(cell, place, "an error", Value::isError);
    }
    if (isFlag(expected, "zeroOrNull")) {
      return new Expectation(cell, place, "0 or null", v -> v.isNull() || isNear(v, 0));
    }
    throw expected.mustBe("a number, text, {\"error\": true} or {\"zeroOrNull\": true}");
  }

  /** Returns a value as failures show it, with text in quotes. */
  static String describe(Value value) {
    return value instanceof Value.Text ? "\"" + value + "\"" : value.toString();
  }

  private static boolean isFlag(Json json, String key) {
    return json.isObject()
        && json.keys().size() == 1
        && json.allowing("error", "zeroOrNull").find(key).map(Json::bool).orElse(false);
  }

  private static boolean isNear(Value actual, double expected) {
    return actual instanceof Value.Numeric number
        && Math.abs(number.value() - expected) <= TOLERANCE * Math.max(1, Math.abs(expected));
  }
}
