package dev.orthant.gpu;

import static java.util.Objects.requireNonNull;

import dev.orthant.engine.device.DeviceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The kernels that were compiled lately, by their source. */
final class Kernels {
  private static final int KEPT = 1024;
  private static final String LIBRARY =
      resource("values.cl") + resource("columns.cl") + resource("totals.cl");

  private final Driver driver;
  private final String prelude;
  private final Map<String, Driver.Kernel> compiled = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, DeviceException> failed = new ConcurrentHashMap<>();

  Kernels(Driver driver, Tuning tuning) {
    this.driver = driver;
    this.prelude = tuning.definitions() + LIBRARY;
  }

  static String resource(String name) {
    try (InputStream in = requireNonNull(Kernels.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Any thread may ask, even while another compiles. */
  boolean has(String source) {
    synchronized (compiled) {
      return compiled.containsKey(source);
    }
  }

  /** Throws if the source is known not to build. */
  void checkBuildable(String source) throws DeviceException {
    DeviceException failure = failed.get(source);
    if (failure != null) {
      throw failure;
    }
  }

  /** Only the thread that holds the device may call this. */
  Driver.Kernel get(String source) throws DeviceException {
    synchronized (compiled) {
      Driver.Kernel known = compiled.get(source);
      if (known != null) {
        return known;
      }
    }
    Driver.Kernel kernel = build(source);
    synchronized (compiled) {
      compiled.put(source, kernel);
      if (compiled.size() > KEPT) {
        Iterator<Driver.Kernel> oldest = compiled.values().iterator();
        driver.release(oldest.next());
        oldest.remove();
      }
    }
    return kernel;
  }

  void clear() {
    synchronized (compiled) {
      compiled.values().forEach(driver::release);
      compiled.clear();
    }
  }

  private Driver.Kernel build(String source) throws DeviceException {
    try {
      return SignalGuard.during(() -> driver.build(prelude + source));
    } catch (DeviceException e) {
      if (failed.size() == KEPT) {
        failed.clear();
      }
      failed.put(source, e);
      throw e;
    }
  }
}
