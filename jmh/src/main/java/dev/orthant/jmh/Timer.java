package dev.orthant.jmh;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times benchmarks with JMH. It does not fork, because each fork would load the data again, and
 * would compile the engine for one query alone, as no application does.
 */
final class Timer {
  private static final int WARM_UP_ROUNDS = 2;
  private static final int WARM_UP_ITERATIONS = 2;
  private static final int ITERATIONS = 5;

  private final TimeValue iteration;

  Timer(boolean quick) {
    iteration = TimeValue.milliseconds(quick ? 100 : 500);
  }

  /** Runs the cases in turn, so that the JIT compiler has seen them all before any is timed. */
  void warmUp(List<Case> cases) throws RunnerException {
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      for (Case each : cases) {
        run(
            options(OrthantBenchmark.class)
                .param("label", each.label())
                .warmupIterations(0)
                .measurementIterations(1));
      }
    }
  }

  /** Returns the milliseconds that one call takes, as the median of the iterations' means. */
  double millis(Class<?> benchmark, Case subject) throws RunnerException {
    return run(options(benchmark).param("label", subject.label()));
  }

  double millis(Class<?> benchmark) throws RunnerException {
    return run(options(benchmark));
  }

  private ChainedOptionsBuilder options(Class<?> benchmark) {
    return new OptionsBuilder()
        .include(Pattern.quote(benchmark.getName() + "."))
        .forks(0)
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.MILLISECONDS)
        .warmupIterations(WARM_UP_ITERATIONS)
        .warmupTime(iteration)
        .measurementIterations(ITERATIONS)
        .measurementTime(iteration)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  private static double run(ChainedOptionsBuilder options) throws RunnerException {
    return new Runner(options.build())
        .runSingle()
        .getPrimaryResult()
        .getStatistics()
        .getPercentile(50);
  }
}
