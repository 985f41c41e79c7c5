package dev.orthant.rules.function;

import static dev.orthant.rules.TestModel.CONTEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.orthant.rules.Expression;
import dev.orthant.rules.Operation;
import dev.orthant.rules.TestModel;
import dev.orthant.rules.Value;
import java.time.Duration;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the {@code .cases} files. A line is {@code expression => result}, where the result is {@code
 * null}, a number, {@code ~} and a rounded number, text in double quotes, or {@code error} and the
 * whole message.
 */
class FunctionCasesTest {
  /** Ample for every case, but not for quadratic work on those with a million characters. */
  private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

  private record Case(String expression, String expected) {
    static Case parse(String line) {
      String[] sides = line.split(" => ", 2);
      return new Case(sides[0].strip(), sides[1]);
    }

    void check() {
      Value actual = new Calculator(CONTEXT, "Text").calculate(expression);
      if (expected.startsWith("~")) {
        assertThat(actual.encoded())
            .as(expression)
            .isCloseTo(Double.parseDouble(expected.substring(1)), within(1e-9));
      } else {
        assertThat(actual).as(expression).isEqualTo(exactValue());
      }
    }

    private Value exactValue() {
      if (expected.startsWith("\"")) {
        return Value.of(expected.substring(1, expected.length() - 1));
      }
      if (expected.startsWith("error ")) {
        return Value.error(expected.substring("error ".length()));
      }
      return expected.equals("null") ? Value.NULL : Value.of(Double.parseDouble(expected));
    }
  }

  @TestFactory
  Stream<DynamicTest> givesTheListedResults() {
    return cases()
        .map(
            each ->
                dynamicTest(
                    each.expression(), () -> assertTimeoutPreemptively(TIME_LIMIT, each::check)));
  }

  @Test
  void ignoresLocaleAndTimeZone() {
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
      cases().forEach(Case::check);
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void coversEveryOperation() {
    assertThat(
            cases()
                .map(each -> Calculator.compile(each.expression()))
                .flatMap(FunctionCasesTest::operations))
        .containsAll(BuiltinTest.builtins().toList());
  }

  private static Stream<Case> cases() {
    return Stream.of("operators", "logic", "numbers", "text", "dates", "structure")
        .flatMap(name -> TestModel.resource(FunctionCasesTest.class, name + ".cases").lines())
        .filter(line -> !line.isBlank() && !line.startsWith("//"))
        .map(Case::parse);
  }

  private static Stream<Operation> operations(Expression expression) {
    Stream<Operation> own =
        expression instanceof Expression.Call call ? Stream.of(call.operation()) : Stream.empty();
    return Stream.concat(
        own, expression.operands().stream().flatMap(FunctionCasesTest::operations));
  }
}
