package dev.orthant.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.engine.device.DeviceException;
import dev.orthant.model.Doubles;
import dev.orthant.rules.Operation;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Builtin;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.NumberFunction;
import dev.orthant.rules.function.Operator;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jocl.Pointer;
import org.junit.jupiter.api.Test;

/** The kernels' library, called directly, against its twins in Java. */
class FunctionsTest {
  private static final double[] SAMPLES = {
    Doubles.NULL,
    0,
    1,
    -1,
    2,
    -2,
    3,
    0.5,
    -0.5,
    2.5,
    -2.5,
    0.1,
    1.005,
    10,
    1000,
    171,
    -7.25,
    1e-9,
    123456.789,
    1e15 + 0.5,
    1e300,
    -1e300,
    Double.NaN
  };

  @Test
  void everyOperationGivesWhatJavaDoesOrLeavesItToTheCpu() throws DeviceException {
    List<Operation> operations =
        Stream.<Operation[]>of(Operator.values(), Logic.values(), NumberFunction.values())
            .flatMap(Stream::of)
            .filter(operation -> operation.kernel() != null)
            .toList();
    ScanProgram program = new ScanProgram();
    IntList all = IntList.of(program.whole(0), program.whole(0), program.whole(0));
    IntList outputs = new IntArrayList();
    for (Operation operation : operations) {
      outputs.add(Functions.call(operation, all.subList(0, arity(operation)), program));
    }
    program.finish(0, outputs);
    int count = SAMPLES.length * SAMPLES.length * SAMPLES.length;
    double[] triples = new double[3 * count];
    Arrays.setAll(
        triples, i -> SAMPLES[i / 3 / (int) Math.pow(SAMPLES.length, i % 3) % SAMPLES.length]);

    double[] results = run(body(program), triples, count, count * operations.size());

    for (int index = 0; index < results.length; index++) {
      Operation operation = operations.get(index % operations.size());
      int first = index / operations.size() * 3;
      check(
          operation, Arrays.copyOfRange(triples, first, first + arity(operation)), results[index]);
    }
  }

  @Test
  void totalsAreRoundedOnlyOnce() throws DeviceException {
    int sums = 2_000;
    SplittableRandom random = new SplittableRandom(3);
    double[] terms = new double[4 * sums];
    for (int i = 0; i < terms.length; i++) {
      double any = Math.scalb(random.nextDouble(1, 2), random.nextInt(-74, i % 8 < 4 ? 58 : -60));
      terms[i] = i % 12 == 3 ? -terms[i - 2] : random.nextBoolean() ? any : -any;
    }

    double[] results =
        run(
            """
            global Total *total = (global Total *) (out + 2000) + i;
            global int *status = (global int *) (out + 10000);
            for (int k = 0; k < 4; k++) add_global(total, to_total(in[4 * i + k], status), status);
            out[i] = to_value(*total);
            """,
            terms,
            sums,
            5 * sums + 1);

    assertThat(results[5 * sums]).as("status").isZero();
    for (int sum = 0; sum < sums; sum++) {
      BigDecimal exact =
          Arrays.stream(terms, 4 * sum, 4 * sum + 4)
              .mapToObj(BigDecimal::new)
              .reduce(BigDecimal.ZERO, BigDecimal::add);
      assertThat(results[sum]).isEqualTo(Double.parseDouble(exact.toString()));
    }
  }

  private static void check(Operation operation, double[] arguments, double actual) {
    Value[] values =
        Arrays.stream(arguments)
            .mapToObj(x -> Double.isNaN(x) ? Value.error("bad") : Value.decode(x))
            .toArray(Value[]::new);
    double expected = operation.apply(values, null).encoded();
    boolean mayGiveUp =
        !Double.isFinite(expected)
            || Arrays.stream(arguments).anyMatch(Double::isNaN)
            || (operation == NumberFunction.PRODUCT
                && Math.abs(arguments[0] * arguments[1]) > Double.MAX_VALUE)
            || (operation == NumberFunction.ROUND && Math.abs(arguments[1]) > 22);
    boolean exact =
        !Functions.isApproximate(operation)
            || (expected == Math.rint(expected) && Math.abs(expected) < 1e12);
    boolean agrees =
        Double.isFinite(actual)
            ? Double.compare(actual, expected) == 0
                || (!exact && Math.abs(actual - expected) <= 16 * Math.ulp(expected))
            : mayGiveUp;
    if (!agrees) {
      throw new AssertionError(
          "%s%s is %s, and should be %s"
              .formatted(operation.label(), Arrays.toString(arguments), actual, expected));
    }
  }

  /** Prints a program whose first three registers are read from the input. */
  private static String body(ScanProgram program) {
    StringBuilder body = new StringBuilder();
    LongArrayList parameters = program.words(new long[0]);
    for (int index = 0; index < program.steps().size(); index++) {
      ScanProgram.Step step = program.steps().get(index);
      String code =
          step.opcode()
              .code(
                  n -> "x" + ScanProgram.Step.operand(step.registers(), n),
                  n -> parameters.getLong(ScanProgram.Step.operand(step.immediates(), n)) + "L");
      body.append(
          "const long x%d = %s;\n"
              .formatted(index, index < 3 ? "as_long(in[3 * i + " + index + "])" : code));
    }
    int outputs = program.results().size() - 1;
    for (int output = 0; output < outputs; output++) {
      body.append(
          "out[i * %d + %d] = as_double(x%d);\n"
              .formatted(outputs, output, program.results().getInt(1 + output)));
    }
    return "#define PARAMETER(word) word\n" + body;
  }

  private static int arity(Operation operation) {
    return Math.min(3, ((Builtin) operation).signature().maxArguments());
  }

  private static double[] run(String body, double[] in, int items, int outputs)
      throws DeviceException {
    Driver driver = new Driver(OpenCl.device().id());
    String source =
        "kernel void run(global const double *in, global double *out) {\nconst int i = get_global_id(0);\n"
            + body
            + "}";
    Driver.Kernel kernel = new Kernels(driver, Tuning.of(OpenCl.device())).get(source);
    Driver.Buffer input = new Scratch(driver).holding(Pointer.to(in), 8L * in.length);
    Driver.Buffer output = new Scratch(driver).filledWith(0, 8L * outputs);
    driver.launch(kernel, items, 1, List.of(input, output));
    double[] out = new double[outputs];
    driver.read(output, 0, Pointer.to(out), 8L * outputs);
    return out;
  }
}
