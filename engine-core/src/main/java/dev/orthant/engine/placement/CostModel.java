package dev.orthant.engine.placement;

import dev.orthant.engine.device.Accelerator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Prices pipelines on the CPU and on one device, and learns from their runs. Thread-safe.
 *
 * <p>Rates fit some pipelines far better than others, so each shape has a correction of its own. A
 * new shape starts from the one that all share.
 */
final class CostModel {
  private static final int KEPT_SHAPES = 4096;
  private static final double WEIGHT_IN_SHARED = 0.01;
  private static final double WEIGHT_OF_SETUP = 0.3;

  /** The CPU suffers more from the JIT compiler and its neighbours, and is the safer mistake. */
  private static final double TRUST_IN_SLOW_CPU = 0.05;

  private static final double TRUST_IN_SLOW_DEVICE = 0.4;
  private static final int ROWS_PER_THREAD = 1 << 14;

  /** Splitting ties up both, so it must take no more than this part of the time. */
  private static final double SPLIT_GAIN = 0.85;

  /**
   * The loser is tried now and then, or a wrong estimate for it would last for ever: the CPU
   * always, and a device if it is this close.
   */
  private static final double CLOSE = 4;

  private static final double FIRST_PATIENCE = 8;

  private final Rates cpu;
  private final boolean canSplit;
  private final boolean learns;
  private final Correction sharedCpu = new Correction(1);
  private final Correction sharedDevice = new Correction(1);
  private final Map<Long, History> histories = new LinkedHashMap<>(16, 0.75f, true);
  private volatile Rates device;

  /** What is known of one shape. */
  private final class History {
    final Correction onCpu = new Correction(sharedCpu.factor());
    final Correction onDevice = new Correction(sharedDevice.factor());
    long uses;
    double winningShare;
    double setupNanos;
    double nanosSinceTrial;
    double patience = FIRST_PATIENCE;
  }

  /** One pipeline's prices, before what the device must compile and upload is known. */
  final class Quote {
    private final Workload work;
    private final int threads;
    private final History history;
    private final double cpuFactor;
    private final double deviceFactor;
    private final long uses;

    private Quote(Workload work, int threads, History history) {
      this.work = work;
      this.threads = threads;
      this.history = history;
      this.cpuFactor = history.onCpu.factor();
      this.deviceFactor = history.onDevice.factor();
      this.uses = history.uses + 1;
    }

    /** Returns the decision if it is for the CPU whatever the setup costs, and no trial is due. */
    Optional<Decision> plainLoss() {
      boolean maySplit = canSplit && work.parts() > 1 && onDevice(0) < SPLIT_GAIN * onCpu(1);
      if (maySplit || onDevice(1) < onCpu(1)) {
        return Optional.empty();
      }
      synchronized (CostModel.this) {
        if (isTrialDue(0)) {
          return Optional.empty();
        }
      }
      return Optional.of(new Decision(0, onCpu(1), onDevice(1), "faster"));
    }

    /**
     * A shape is expected to come as often again as it has so far, and setup is spread over that.
     */
    Decision decide(Accelerator.Setup setup) {
      double compiling = device.compile() * setup.compilations() / (double) uses;
      double uploading =
          device.upload() * (setup.streamedBytes() + setup.keptBytes() / (double) uses);
      double alone = onDevice(1) + compiling + uploading;
      Decision decision = new Decision(alone < onCpu(1) ? 1 : 0, onCpu(1), alone, "faster");
      if (canSplit && work.parts() > 1) {
        // Both should end together. The upload comes first, and holds the CPU up.
        double balance =
            (onCpu(1) - onDevice(0)) / (onCpu(1) - onCpu(0) + onDevice(1) - onDevice(0));
        double share = Math.rint(balance * work.parts()) / work.parts();
        double together =
            Math.max(onDevice(share), onCpu(1 - share)) + compiling + share * uploading;
        if (share > 0 && share < 1 && together < SPLIT_GAIN * Math.min(alone, onCpu(1))) {
          return decision.instead(share, "faster than either alone");
        }
      }
      if (decision.share() == 0 && onDevice(1) < onCpu(1)) {
        String times = uses == 1 ? "one use" : uses + " uses";
        return decision.instead(0, "compiling and uploading do not pay over " + times);
      }
      return decision;
    }

    /** Returns the decision to act on: now and then, the other one. */
    Decision withTrials(Decision decision, Accelerator.Setup setup) {
      double share = decision.share();
      double bytes = (double) (setup.keptBytes() + setup.streamedBytes());
      synchronized (CostModel.this) {
        history.setupNanos = device.compile() * setup.compilations() + device.upload() * bytes;
        if ((share > 0 && share < 1) || !isTrialDue(share)) {
          return decision;
        }
        history.nanosSinceTrial = 0;
        history.patience *= 2;
      }
      return decision.instead(1 - share, "tried, to check its estimate");
    }

    /** Counts a win for the CPU or the device. A trial must be earned by many times its price. */
    private boolean isTrialDue(double winningShare) {
      if (history.winningShare != winningShare) {
        history.winningShare = winningShare;
        history.patience = FIRST_PATIENCE;
        history.nanosSinceTrial = 0;
      }
      boolean cpuWins = winningShare == 0;
      history.nanosSinceTrial += cpuWins ? onCpu(1) : onDevice(1);
      double price = cpuWins ? onDevice(1) + history.setupNanos : onCpu(1);
      return learns
          && (!cpuWins || onDevice(1) <= CLOSE * onCpu(1))
          && history.nanosSinceTrial >= history.patience * price;
    }

    /** Learns from the time that the CPU took for a share of the rows. */
    void ranOnCpu(double share, long nanos) {
      observe(history.onCpu, sharedCpu, nanos / uncorrectedCpu(share), TRUST_IN_SLOW_CPU);
    }

    /** Learns from the time that the device took, without its setup. */
    void ranOnDevice(double share, long nanos) {
      observe(
          history.onDevice, sharedDevice, nanos / uncorrectedDevice(share), TRUST_IN_SLOW_DEVICE);
    }

    /** Learns that going to the device cost so much, since the CPU had to do it all again. */
    void failedOnDevice(long nanos) {
      observe(history.onDevice, new Correction(1), nanos / uncorrectedDevice(1), 1);
    }

    private void observe(Correction own, Correction shared, double ratio, double trustInSlower) {
      if (learns) {
        synchronized (CostModel.this) {
          own.observe(ratio, trustInSlower);
          shared.moveToward(own.factor(), WEIGHT_IN_SHARED);
        }
      }
    }

    private double onCpu(double share) {
      return cpuFactor * uncorrectedCpu(share);
    }

    private double onDevice(double share) {
      return deviceFactor * uncorrectedDevice(share);
    }

    private double uncorrectedCpu(double share) {
      return cpuNanos(cpu, work, threads, share);
    }

    private double uncorrectedDevice(double share) {
      return device.fixed(work) + share * device.variable(work);
    }
  }

  CostModel(Rates cpu, Rates device, boolean canSplit, boolean learns) {
    this.cpu = cpu;
    this.device = device;
    this.canSplit = canSplit;
    this.learns = learns;
  }

  static double cpuNanos(Rates rates, Workload work, int threads, double share) {
    double busy = Math.max(1, Math.min(threads, work.rows() / ROWS_PER_THREAD));
    return rates.fixed(work) + share * rates.variable(work) / busy;
  }

  /** Prices a pipeline and, if it is really going to run, counts it as a use of its shape. */
  synchronized Quote quote(Workload work, int threads, boolean counts) {
    History history =
        histories.computeIfAbsent(31 * work.shape() + threads, shape -> new History());
    if (histories.size() > KEPT_SHAPES) {
      histories.remove(histories.keySet().iterator().next());
    }
    Quote quote = new Quote(work, threads, history);
    history.uses += counts ? 1 : 0;
    return quote;
  }

  /** Learns what setting up costs. */
  synchronized void observe(Accelerator.Outcome outcome) {
    if (learns) {
      Correction upload = new Correction(device.upload());
      Correction compile = new Correction(device.compile());
      // A small upload says little about bandwidth.
      upload.moveToward(
          (double) outcome.uploadNanos() / outcome.uploadedBytes(),
          WEIGHT_OF_SETUP * Math.min(1, outcome.uploadedBytes() / 1e7));
      compile.moveToward((double) outcome.compileNanos() / outcome.compilations(), WEIGHT_OF_SETUP);
      device = device.withSetup(upload.factor(), compile.factor());
    }
  }

  double launchNanos() {
    return device.launch();
  }

  synchronized Rates cpuRates() {
    return cpu.times(sharedCpu.factor());
  }

  synchronized Rates deviceRates() {
    return device.times(sharedDevice.factor());
  }
}
