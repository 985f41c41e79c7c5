package dev.orthant.engine.placement;

import dev.orthant.engine.cpu.CpuRunner;
import dev.orthant.engine.cpu.Gathering;
import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Folder;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.engine.pipeline.Source;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import dev.orthant.model.Partition;
import dev.orthant.model.Schema;
import dev.orthant.rules.Operation;
import dev.orthant.rules.function.Operator;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.column.DoubleColumn;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Measures rates on made-up tables. It takes two compilations and a few tenths of a second. */
final class Calibration {
  private static final int SEGMENTS = 32;
  private static final int RUNS = 5;
  private static final int FEW_GROUPS = 16;

  /** Keeps a difference of two noisy times from making work look free. */
  private static final double LEAST_SHARE = 0.02;

  private final Budget budget = new Budget(Duration.ofDays(1), Long.MAX_VALUE, () -> false);
  private final CpuRunner cpu =
      new CpuRunner(
          new Folder(new NoContext(Schema.EMPTY, 0, 0), budget),
          (count, task) -> IntStream.range(0, count).forEach(task));
  private final Table table = table();
  private final Pipeline tiny = sum(1, FEW_GROUPS, FEW_GROUPS, 0);
  private final Pipeline narrow = sum(SEGMENTS, Segment.MAX_ROWS, FEW_GROUPS, 0);
  private final Pipeline wide = sum(SEGMENTS, Segment.MAX_ROWS, FEW_GROUPS, 1);
  private final Pipeline grouped = sum(1, Segment.MAX_ROWS, Segment.MAX_ROWS, 0);

  private record NoContext(Schema schema, double now, long seed) implements Operation.Context {}

  private interface Scanner {
    void scan(Gathering gathering) throws DeviceException;
  }

  Rates ofCpu() throws DeviceException {
    Scanner scanner = gathering -> cpu.scan(gathering, 0, 1);
    // The first round is for the JIT compiler.
    measure(scanner);
    return measure(scanner);
  }

  Rates of(Accelerator device) throws DeviceException {
    List<Accelerator.Outcome> outcomes = new ArrayList<>();
    Rates running =
        measure(
            gathering -> {
              Accelerator.Job job =
                  new Accelerator.Job(gathering.lanes(), true, any -> false, budget);
              outcomes.add(device.prepare(job).run(1, () -> {}));
              gathering.adopt(outcomes.get(outcomes.size() - 1).gathered());
            });
    return running.withSetup(
        ratio(outcomes, Accelerator.Outcome::uploadNanos, Accelerator.Outcome::uploadedBytes),
        ratio(outcomes, Accelerator.Outcome::compileNanos, Accelerator.Outcome::compilations));
  }

  /** Each pipeline differs from one before it in one thing, which the difference is put down to. */
  private Rates measure(Scanner scanner) throws DeviceException {
    double launch = nanos(tiny, scanner);
    double narrowNanos = beyond(launch, nanos(narrow, scanner));
    double wideNanos = beyond(launch, nanos(wide, scanner));
    Workload narrowWork = workload(narrow);
    double read = beyond(narrowNanos, wideNanos) / (workload(wide).bytes() - narrowWork.bytes());
    double step = beyond(read * narrowWork.bytes(), narrowNanos) / narrowWork.steps();
    Rates ungrouped = new Rates(launch, step, read, 0, 0, 0);
    Workload groupedWork = workload(grouped);
    double group =
        beyond(launch + ungrouped.variable(groupedWork), nanos(grouped, scanner))
            / groupedWork.groups();
    return new Rates(launch, step, read, group, 0, 0);
  }

  private double nanos(Pipeline pipeline, Scanner scanner) throws DeviceException {
    long least = Long.MAX_VALUE;
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      Gathering gathering = cpu.begin(pipeline);
      scanner.scan(gathering);
      gathering.finish();
      least = Math.min(least, System.nanoTime() - start);
    }
    return (double) least;
  }

  private Workload workload(Pipeline pipeline) {
    return Workload.of(cpu.begin(pipeline));
  }

  private static double beyond(double part, double whole) {
    return Math.max(whole - part, LEAST_SHARE * whole);
  }

  private static double ratio(
      List<Accelerator.Outcome> outcomes,
      ToDoubleFunction<Accelerator.Outcome> time,
      ToDoubleFunction<Accelerator.Outcome> amount) {
    return Math.max(1, outcomes.stream().mapToDouble(time).sum())
        / Math.max(1, outcomes.stream().mapToDouble(amount).sum());
  }

  /** Adds up a column times a constant, over the first rows of the first segments. */
  private Pipeline sum(int segments, int rowsOfEach, int groups, int column) {
    Area area = Area.of(List.of(ElementSet.range(0, segments), ElementSet.range(0, rowsOfEach)));
    Rows rows = Rows.of(table, Axes.of(0) | Axes.of(1));
    Expr formula =
        new Call(Operator.MULTIPLY, List.of(Filled.numbers(rows, column), Literal.of(Math.PI)));
    Sink.Key key = Sink.Key.representative(1, Partition.by(area.get(1), id -> id % groups));
    return new Pipeline(
        List.of(new Pipeline.Branch(area, Source.scan(rows), List.of(formula))),
        Sink.summing(List.of(key)));
  }

  /** Keys of segment and row, a column of single bytes, and one of doubles. */
  private static Table table() {
    SplittableRandom random = new SplittableRandom(1);
    int rows = Segment.MAX_ROWS;
    List<Segment> segments = new ArrayList<>();
    for (int index = 0; index < SEGMENTS; index++) {
      long[] constant = new long[rows];
      Arrays.fill(constant, index);
      segments.add(
          new Segment(
              rows,
              List.of(
                  IntColumn.encode(constant, rows),
                  IntColumn.encode(LongStream.range(0, rows).toArray(), rows)),
              List.of(
                  Decimals.encode(random.ints(rows, 1, 200).asDoubleStream().toArray(), rows),
                  new DoubleColumn(random.doubles(rows, 1, 2).toArray(), null, 0, rows))));
    }
    return new Table(2, 2, segments);
  }
}
