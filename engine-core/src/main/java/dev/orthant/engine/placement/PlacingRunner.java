package dev.orthant.engine.placement;

import static java.util.Objects.requireNonNull;

import dev.orthant.engine.cpu.CpuRunner;
import dev.orthant.engine.cpu.Gathering;
import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Source;
import dev.orthant.storage.table.Table;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one query's pipelines, each where it is estimated to be fastest. Whatever a device cannot
 * finish, the CPU does. Only the query's own thread may call it.
 */
public final class PlacingRunner implements Pipeline.Runner {
  /** Few scans take the CPU longer for a row, or a device less time to start. */
  private static final double SLOW_ROW_NANOS = 5;

  private static final double USUAL_LAUNCH_NANOS = 100_000;

  private static final Decision ASKED_FOR_CPU = Decision.cpu("asked for");
  private static final Decision TOO_SMALL = Decision.cpu("too small to repay a launch");
  private static final Decision NOT_STARTED = Decision.cpu("the device is not worth starting yet");

  /** How the choice is made. */
  public enum Mode {
    FASTEST,
    CPU_ONLY,
    DEVICE_IF_ABLE
  }

  /** How a query's pipelines are placed. */
  public record Policy(Mode mode, int threads, Hardware hardware) {}

  /** A pipeline, where it went, and the rows of its result if it really ran. */
  public record Run(Pipeline pipeline, Decision decision, OptionalLong rows) {}

  /** A decision, with the job that the device is ready for and the prices to learn for. */
  private record Plan(
      Decision decision, Accelerator.@Nullable Task task, CostModel.@Nullable Quote quote) {
    Plan(Decision decision) {
      this(decision, null, null);
    }
  }

  private final CpuRunner cpu;
  private final int threads;
  private final Hardware hardware;
  private final Budget budget;
  private final @Nullable Consumer<Run> watcher;
  private final Set<Table> results = Collections.newSetFromMap(new WeakHashMap<>());
  private Mode mode;
  private boolean runs = true;

  /** With a watcher, the estimates for both devices are made even where nothing hangs on them. */
  public PlacingRunner(
      CpuRunner cpu, Policy policy, Budget budget, @Nullable Consumer<Run> watcher) {
    this.cpu = cpu;
    this.threads = policy.threads;
    this.mode = policy.mode;
    this.hardware = policy.hardware;
    this.budget = budget;
    this.watcher = watcher;
    if (mode == Mode.DEVICE_IF_ABLE) {
      hardware.requireDevice();
    }
  }

  /** From now on pipelines run on the CPU. */
  public void stayOnCpu() {
    mode = Mode.CPU_ONLY;
  }

  /** From now on pipelines are placed but not run, and give empty tables. */
  public void onlyPlace() {
    runs = false;
  }

  @Override
  public Table run(Pipeline pipeline) {
    Gathering gathering = cpu.begin(pipeline);
    Plan plan = place(gathering);
    if (!runs) {
      if (pipeline.branches().stream().anyMatch(PlacingRunner::readsRows)) {
        report(gathering, pipeline, plan.decision, OptionalLong.empty());
      }
      return new Table(pipeline.sink().keys().size(), pipeline.outputCount(), List.of());
    }
    Placed placed = new Placed(cpu, hardware, gathering, plan.quote);
    Table table =
        plan.task == null ? placed.onCpu() : placed.onDevice(plan.task, plan.decision.share());
    if (plan.decision.equals(NOT_STARTED)) {
      hardware.spentOnCpu(placed.nanos());
    }
    if (mode == Mode.DEVICE_IF_ABLE || hardware.model() != null) {
      results.add(table);
    }
    Decision decision =
        placed.refusal().map(why -> plan.decision.instead(0, why)).orElse(plan.decision);
    report(gathering, pipeline, decision, OptionalLong.of(table.rows()));
    return table;
  }

  private Plan place(Gathering gathering) {
    if (mode == Mode.CPU_ONLY) {
      return new Plan(ASKED_FOR_CPU);
    }
    boolean forced = mode == Mode.DEVICE_IF_ABLE;
    CostModel model = hardware.model();
    double launch = model == null ? USUAL_LAUNCH_NANOS : model.launchNanos();
    if (!forced && SLOW_ROW_NANOS * mostRows(gathering.lanes()) < launch) {
      return new Plan(TOO_SMALL);
    }
    if (Workload.hasTextOrErrors(gathering.lanes())) {
      return new Plan(Decision.cpu("it has text or errors"));
    }
    if (model == null && watcher != null) {
      budget.waitFor(hardware.startInBackground());
      model = hardware.model();
    }
    String trouble = hardware.trouble();
    if (trouble != null || (model == null && !forced)) {
      return new Plan(trouble == null ? NOT_STARTED : Decision.cpu(trouble));
    }
    CostModel.Quote quote =
        model == null || (forced && watcher == null)
            ? null
            : model.quote(Workload.of(gathering), threads, runs);
    try {
      return forced ? force(gathering, quote) : choose(gathering, requireNonNull(quote));
    } catch (DeviceException e) {
      return new Plan(Decision.cpu(e.reason()));
    }
  }

  private Plan force(Gathering gathering, CostModel.@Nullable Quote quote) throws DeviceException {
    Accelerator.Task task = prepare(gathering);
    Decision estimates = quote == null ? ASKED_FOR_CPU : quote.decide(task.setup());
    return new Plan(estimates.instead(1, "asked for"), task, null);
  }

  private Plan choose(Gathering gathering, CostModel.Quote quote) throws DeviceException {
    Optional<Decision> loss = watcher == null ? quote.plainLoss() : Optional.empty();
    if (loss.isPresent()) {
      return new Plan(loss.get(), null, quote);
    }
    Accelerator.Task task = prepare(gathering);
    Accelerator.Setup setup = task.setup();
    Decision decision = runs ? quote.withTrials(quote.decide(setup), setup) : quote.decide(setup);
    if (decision.share() > 0
        && device().isBusy()
        && decision.cpuNanos() < 2 * decision.deviceNanos()) {
      decision = decision.instead(0, "the device is busy");
    }
    return new Plan(decision, decision.share() > 0 ? task : null, quote);
  }

  private Accelerator.Task prepare(Gathering gathering) throws DeviceException {
    return device()
        .prepare(
            new Accelerator.Job(
                gathering.lanes(), gathering.sumsBySlot(), results::contains, budget));
  }

  private Accelerator device() throws DeviceException {
    return hardware.open().orElseThrow(() -> DeviceException.unsuited("the device is lost"));
  }

  private void report(
      Gathering gathering, Pipeline pipeline, Decision decision, OptionalLong rows) {
    if (watcher == null) {
      return;
    }
    CostModel model = hardware.model();
    Rates rates = model == null ? Rates.USUAL_CPU : model.cpuRates();
    double cpuNanos =
        Double.isNaN(decision.cpuNanos())
            ? CostModel.cpuNanos(rates, Workload.of(gathering), threads, 1)
            : decision.cpuNanos();
    Decision estimated =
        new Decision(decision.share(), cpuNanos, decision.deviceNanos(), decision.reason());
    watcher.accept(new Run(pipeline, estimated, rows));
  }

  private static double mostRows(Pipeline pipeline) {
    double rows = 0;
    for (Pipeline.Branch branch : pipeline.branches()) {
      Source source = branch.source();
      double fanOut = source.joins().isEmpty() ? 1 : source.fanOut(branch.area());
      for (Rows driver : source.driversOrSingleRow()) {
        rows += fanOut * (double) driver.table().rows();
      }
    }
    return rows;
  }

  private static boolean readsRows(Pipeline.Branch branch) {
    return branch.source().drivers().stream().anyMatch(driver -> driver.table().rows() > 0);
  }
}
