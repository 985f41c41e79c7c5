package dev.orthant.rules.function;

import static dev.orthant.rules.TestModel.CONTEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the engine relies on for every operation, checked on seeded random arguments. */
class BuiltinTest {
  private static final long SEED = 20240229;
  private static final int ROUNDS = 2_000;

  private static final double[] EDGES = {
    0,
    1,
    -1,
    0.5,
    -0.5,
    2,
    10,
    171,
    1e9,
    -1e9,
    3e9,
    1e17,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    -Double.MAX_VALUE
  };
  private static final List<String> TEXTS =
      List.of(
          "",
          "a",
          "Item",
          "Sales",
          "Top",
          "B",
          "Memo",
          "*?",
          "\\",
          "\\Y$1",
          "1e999",
          "12-31-99",
          "😀ß",
          "\uD83D");
  private static final Value BROKEN = Value.error("broken");

  private final Random random = new Random(SEED);

  static Stream<Builtin> builtins() {
    return Stream.of(Builtin.class.getPermittedSubclasses())
        .flatMap(family -> Stream.of(family.getEnumConstants()))
        .map(Builtin.class::cast);
  }

  static Stream<Builtin> withKernel() {
    return builtins().filter(builtin -> builtin.kernel() != null);
  }

  static Stream<Builtin> numberFunctions() {
    return withKernel().filter(NumberFunction.class::isInstance);
  }

  static Stream<Builtin> strictInErrors() {
    return builtins()
        .filter(builtin -> builtin != Logic.IF && builtin != Logic.ISERROR)
        .filter(builtin -> builtin.signature().minArguments() > 0);
  }

  @ParameterizedTest
  @MethodSource("withKernel")
  void kernelEqualsApply(Builtin builtin) {
    for (int round = 0; round < ROUNDS; round++) {
      Value[] arguments = arguments(builtin, index -> numberOrNull());
      double[] encoded = Stream.of(arguments).mapToDouble(Value::encoded).toArray();
      double[] before = encoded.clone();
      double fast = builtin.kernel().apply(encoded);
      // Boxed, because Double.equals tells null (-0.0) from 0.
      assertThat(Double.valueOf(Double.isFinite(fast) ? fast : Double.NaN))
          .as("%s%s, seed %d", builtin, Arrays.toString(arguments), SEED)
          .isEqualTo(Double.valueOf(builtin.apply(arguments, CONTEXT).encoded()));
      assertThat(encoded).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @MethodSource("numberFunctions")
  void neverTakesACalculatedZeroForNull(Builtin builtin) {
    for (int round = 0; round < ROUNDS; round++) {
      Value[] arguments = arguments(builtin, index -> number());
      assertThat(builtin.apply(arguments, CONTEXT))
          .as("%s%s, seed %d", builtin, Arrays.toString(arguments), SEED)
          .isNotEqualTo(Value.NULL);
    }
  }

  @ParameterizedTest
  @MethodSource("builtins")
  void givesItsResultTypeAndNeverThrows(Builtin builtin) {
    for (int round = 0; round < ROUNDS; round++) {
      Value[] arguments =
          arguments(
              builtin,
              index ->
                  any(random.nextInt(10) == 0 ? Type.ANY : builtin.signature().parameter(index)));
      assertThat(builtin.apply(arguments, CONTEXT))
          .as("%s%s, seed %d", builtin, Arrays.toString(arguments), SEED)
          .matches(builtin.resultType()::admits);
    }
  }

  @ParameterizedTest
  @MethodSource("strictInErrors")
  void passesOnAnErrorInAnyArgument(Builtin builtin) {
    for (int broken = 0; broken < builtin.signature().parameters().size(); broken++) {
      Value[] arguments =
          builtin.signature().parameters().stream()
              .map(type -> type == Type.TEXT ? Value.of("a") : Value.of(1))
              .toArray(Value[]::new);
      arguments[broken] = BROKEN;
      assertThat(builtin.apply(arguments, CONTEXT)).isSameAs(BROKEN);
    }
  }

  @Test
  void onlyTextAndTheContextRuleOutAKernel() {
    assertThat(builtins().filter(builtin -> builtin.kernel() == null))
        .filteredOn(
            builtin -> !(builtin instanceof TextFunction || builtin instanceof StructureFunction))
        .containsExactlyInAnyOrder(
            Operator.JOIN,
            NumberFunction.RAND,
            NumberFunction.RANDBETWEEN,
            DateFunction.NOW,
            DateFunction.DATEVALUE,
            DateFunction.DATEFORMAT,
            DateFunction.VALUEDATE);
    assertThat(withKernel()).allSatisfy(each -> assertThat(each.kernel()).isSameAs(each.kernel()));
  }

  private Value[] arguments(Builtin builtin, IntFunction<Value> argument) {
    Signature signature = builtin.signature();
    int count = Math.min(signature.maxArguments(), signature.minArguments() + random.nextInt(4));
    return IntStream.range(0, count).mapToObj(argument).toArray(Value[]::new);
  }

  private Value any(Type type) {
    return switch (type) {
      case NUMBER -> numberOrNull();
      case TEXT -> Value.of(TEXTS.get(random.nextInt(TEXTS.size())));
      case ANY ->
          random.nextInt(5) == 0 ? BROKEN : any(random.nextBoolean() ? Type.NUMBER : Type.TEXT);
    };
  }

  private Value numberOrNull() {
    return random.nextInt(4) == 0 ? Value.NULL : number();
  }

  private Value number() {
    return Value.of(
        random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextGaussian() * 20);
  }
}
