package dev.orthant.engine.placement;

import dev.orthant.engine.device.Accelerator;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.function.ToDoubleFunction;

/**
 * Remembers rates in a file for each device. A file that is lost or damaged costs a calibration.
 */
final class RateStore {
  private static final System.Logger LOG = System.getLogger(RateStore.class.getName());

  /** Changes with the meaning of a rate, or with the speed of the kernels. */
  private static final int VERSION = 1;

  private final Path folder;

  /** The rates of the CPU and of a device, measured side by side. */
  record Pair(Rates cpu, Rates device) {}

  RateStore(Path folder) {
    this.folder = folder;
  }

  /** Returns {@code -Dorthant.cache}, or else the user's own cache. */
  static Path usualFolder() {
    String chosen = System.getProperty("orthant.cache");
    if (chosen != null) {
      return Path.of(chosen);
    }
    String cache = System.getenv("XDG_CACHE_HOME");
    return cache == null || cache.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".cache", "orthant")
        : Path.of(cache, "orthant");
  }

  Optional<Pair> load(Accelerator.Description device) {
    Properties saved = new Properties();
    try (Reader in = Files.newBufferedReader(fileOf(device))) {
      saved.load(in);
      return Optional.of(new Pair(read(saved, "cpu."), read(saved, "device.")));
    } catch (IOException | IllegalArgumentException absentOrDamaged) {
      return Optional.empty();
    }
  }

  void save(Accelerator.Description device, Pair rates) {
    Properties saved = new Properties();
    write(rates.cpu, saved, "cpu.");
    write(rates.device, saved, "device.");
    try {
      Path draft = Files.createTempFile(Files.createDirectories(folder), "rates", ".tmp");
      try (Writer out = Files.newBufferedWriter(draft)) {
        saved.store(out, "Nanoseconds on " + device.name());
      }
      Files.move(draft, fileOf(device), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "cannot remember rates in " + folder, e);
    }
  }

  private Path fileOf(Accelerator.Description device) {
    String identity =
        String.join(
            "\n",
            device.name(),
            device.driver(),
            System.getProperty("os.arch"),
            "version " + VERSION);
    return folder.resolve(
        "rates-"
            + UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8))
            + ".properties");
  }

  private static Rates read(Properties saved, String prefix) {
    ToDoubleFunction<String> rate =
        name -> Double.parseDouble(saved.getProperty(prefix + name, ""));
    return new Rates(
        rate.applyAsDouble("launch"),
        rate.applyAsDouble("step"),
        rate.applyAsDouble("read"),
        rate.applyAsDouble("group"),
        rate.applyAsDouble("upload"),
        rate.applyAsDouble("compile"));
  }

  private static void write(Rates rates, Properties saved, String prefix) {
    Map.of(
            "launch", rates.launch(),
            "step", rates.step(),
            "read", rates.read(),
            "group", rates.group(),
            "upload", rates.upload(),
            "compile", rates.compile())
        .forEach((name, rate) -> saved.setProperty(prefix + name, rate.toString()));
  }
}
