package dev.orthant.engine.placement;

import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.model.OrthantException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The device that queries share, with its cost model. Nothing is loaded or started until a device
 * is demanded, or the CPU has spent as long on large pipelines as starting one would take.
 */
public final class Hardware {
  private static final System.Logger LOG = System.getLogger(Hardware.class.getName());
  private static final long START_NANOS = 2_000_000_000;

  private final Accelerator.Provider provider;
  private final Supplier<RateStore> store;
  private final RateStore.@Nullable Pair assumed;
  private final AtomicLong cpuNanos = new AtomicLong();
  private final AtomicInteger databases = new AtomicInteger();
  private final Set<String> logged = ConcurrentHashMap.newKeySet();
  private @Nullable List<Accelerator.Found> found;
  private volatile @Nullable Accelerator device;
  private volatile @Nullable CostModel model;
  private volatile @Nullable String trouble;
  private final AtomicReference<@Nullable Thread> starter = new AtomicReference<>();

  /** A device and its rates, with those of the CPU that were measured beside them. */
  public record Report(Accelerator.Description device, Rates rates, Rates cpu) {}

  private Hardware(
      Accelerator.Provider provider, Supplier<RateStore> store, RateStore.@Nullable Pair assumed) {
    this.provider = provider;
    this.store = store;
    this.assumed = assumed;
  }

  /** Returns the devices of the providers on the class path. */
  public static Hardware installed() {
    return new Hardware(
        Hardware::findInstalled, () -> new RateStore(RateStore.usualFolder()), null);
  }

  /** Returns a provider's devices, whose rates are remembered in a folder. */
  public static Hardware of(Accelerator.Provider provider, Path cache) {
    return new Hardware(provider, () -> new RateStore(cache), null);
  }

  /**
   * Returns a provider's devices, started, as if the first had cores of its own and these rates,
   * which are never corrected.
   */
  public static Hardware assuming(Accelerator.Provider provider, Rates cpu, Rates device) {
    Hardware hardware =
        new Hardware(
            provider,
            () -> new RateStore(RateStore.usualFolder()),
            new RateStore.Pair(cpu, device));
    hardware.start();
    return hardware;
  }

  /** Throws unless there is a device, or was one. */
  public void requireDevice() {
    if (device == null && open().isEmpty() && device == null) {
      throw new OrthantException(
          OrthantException.Code.NO_DEVICE,
          "cannot calculate on a GPU: " + trouble + "; use the device auto or cpu");
    }
  }

  /** Returns all devices, first the one that queries use. Those not seen before are calibrated. */
  public synchronized List<Report> report() {
    List<Report> reports = new ArrayList<>();
    start().ifPresent(m -> reports.add(new Report(description(), m.deviceRates(), m.cpuRates())));
    for (Accelerator.Found other : find().stream().skip(1).toList()) {
      try (Accelerator opened = other.open()) {
        RateStore.Pair rates = ratesOf(other.description(), opened);
        reports.add(new Report(other.description(), rates.device(), rates.cpu()));
      } catch (DeviceException e) {
        log(e.reason() + " on " + other.description().name());
      }
    }
    return reports;
  }

  /** Returns what the device has done, if it has been started. */
  public Optional<Accelerator.Usage> usage() {
    return Optional.ofNullable(device).map(Accelerator::usage);
  }

  public void databaseOpened() {
    databases.incrementAndGet();
  }

  /** When the last database closes, the device's memory is freed and its rates are remembered. */
  public void databaseClosed() {
    if (databases.decrementAndGet() > 0) {
      return;
    }
    awaitStart();
    Optional.ofNullable(device).ifPresent(Accelerator::releaseMemory);
    CostModel learned = model;
    if (learned != null && assumed == null) {
      store
          .get()
          .save(description(), new RateStore.Pair(learned.cpuRates(), learned.deviceRates()));
    }
  }

  /** Counts the time of a pipeline that a device might have run. */
  void spentOnCpu(long nanos) {
    long after = cpuNanos.addAndGet(nanos);
    if (after >= START_NANOS && after - nanos < START_NANOS) {
      startInBackground();
    }
  }

  /** Returns the one thread that opens and calibrates the device. */
  Thread startInBackground() {
    synchronized (starter) {
      Thread thread = starter.get();
      if (thread == null) {
        thread = new Thread(this::start, "orthant-device-start");
        // Drivers crash if the process ends under them.
        thread.setDaemon(false);
        thread.start();
        starter.set(thread);
      }
      return thread;
    }
  }

  /** Returns why there is no device to use, if that is known by now. */
  @Nullable String trouble() {
    return trouble;
  }

  /** Returns the cost model if the device is ready. */
  @Nullable CostModel model() {
    return model;
  }

  /** Returns the device, opening it if need be. */
  Optional<Accelerator> open() {
    if (device == null && trouble == null) {
      openFirst();
    }
    return trouble == null ? Optional.ofNullable(device) : Optional.empty();
  }

  /** Returns the cost model, opening and calibrating the device if need be. */
  private synchronized Optional<CostModel> start() {
    Accelerator opened = open().orElse(null);
    if (opened != null && model == null) {
      try {
        RateStore.Pair rates = ratesOf(description(), opened);
        boolean canSplit = assumed != null || !description().sharesCores();
        model = new CostModel(rates.cpu(), rates.device(), canSplit, assumed == null);
      } catch (DeviceException e) {
        failed(new DeviceException(DeviceException.Kind.LOST, e.reason()));
      }
    }
    return trouble == null ? Optional.ofNullable(model) : Optional.empty();
  }

  /** Logs a fault the first time that it happens. */
  void failed(DeviceException fault) {
    if (fault.kind() == DeviceException.Kind.UNSUITED || trouble != null) {
      return;
    }
    if (fault.kind() == DeviceException.Kind.LOST) {
      trouble = fault.reason();
    }
    log(fault.reason());
  }

  private void log(String reason) {
    // What follows a colon is detail, such as a compiler's words, which differs each time.
    if (logged.add(reason.replaceFirst("(?s):.*", ""))) {
      LOG.log(System.Logger.Level.WARNING, "calculating on the CPU, since " + reason);
    }
  }

  private synchronized void openFirst() {
    if (device != null || trouble != null) {
      return;
    }
    if (find().isEmpty()) {
      trouble = "no OpenCL device with double precision was found";
      return;
    }
    try {
      device = find().get(0).open();
    } catch (DeviceException e) {
      failed(new DeviceException(DeviceException.Kind.LOST, e.reason()));
    }
  }

  private RateStore.Pair ratesOf(Accelerator.Description description, Accelerator opened)
      throws DeviceException {
    RateStore.Pair rates = assumed != null ? assumed : store.get().load(description).orElse(null);
    if (rates == null) {
      Calibration calibration = new Calibration();
      Rates onDevice = calibration.of(opened);
      rates = new RateStore.Pair(calibration.ofCpu(), onDevice);
      store.get().save(description, rates);
    }
    return rates;
  }

  private Accelerator.Description description() {
    return find().get(0).description();
  }

  private synchronized List<Accelerator.Found> find() {
    if (found == null) {
      found = provider.find();
    }
    return found;
  }

  private void awaitStart() {
    Thread thread = starter.get();
    try {
      if (thread != null) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Is the provider that asks all those on the class path. */
  public static List<Accelerator.Found> findInstalled() {
    return ServiceLoader.load(Accelerator.Provider.class, Hardware.class.getClassLoader()).stream()
        .flatMap(provider -> provider.get().find().stream())
        .toList();
  }
}
