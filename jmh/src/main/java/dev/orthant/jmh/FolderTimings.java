package dev.orthant.jmh;

import dev.orthant.Database;
import dev.orthant.Orthant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** Times the planning model as a database folder: on disk, and where a sync costs nothing. */
final class FolderTimings {
  static final String FOLDER = "folder";

  private static final Path MEMORY_FILE_SYSTEM = Path.of("/dev/shm");
  private static final long NEARLY_FULL_LOG = (4 << 20) - 10_000;
  private static final int COMMITS_PER_LOOK = 100;

  private final Workbench workbench;
  private final Timer timer;
  private final RatioTable table;

  FolderTimings(Workbench workbench, Timer timer, RatioTable table) {
    this.workbench = workbench;
    this.timer = timer;
    this.table = table;
  }

  @FunctionalInterface
  private interface Timing {
    void run(Path folder) throws IOException, RunnerException;
  }

  void run() throws IOException, RunnerException {
    withCopy(workbench.data().folder(), this::timeOnDisk);
    if (Files.isDirectory(MEMORY_FILE_SYSTEM)) {
      withCopy(MEMORY_FILE_SYSTEM, this::timeWholeLog);
      withCopy(MEMORY_FILE_SYSTEM, folder -> timeCommit("commit, no sync", folder));
    }
  }

  private void timeOnDisk(Path folder) throws IOException, RunnerException {
    timeOpening("fresh", folder);
    timeCommit("commit, synced", folder);
  }

  /** Follows a log from empty to the checkpoint that replaces it. */
  private void timeWholeLog(Path folder) throws IOException, RunnerException {
    LongSummaryStatistics nanos = new LongSummaryStatistics();
    Path log = files(folder).stream().filter(f -> f.toString().endsWith(".log")).toList().get(0);
    commitWhile(() -> log.toFile().length() < NEARLY_FULL_LOG, folder, nanos);
    timeOpening("full log", folder);
    commitWhile(() -> Files.exists(log), folder, nanos);
    table.figure(
        "checkpoint", nanos.getMax() / 1e6, "ms, once in " + nanos.getCount() + " commits");
    table.figure("commit, overall", nanos.getAverage() / 1e3, "microseconds with it, no sync");
  }

  private void commitWhile(BooleanSupplier condition, Path folder, LongSummaryStatistics nanos)
      throws IOException {
    try (Database database = Orthant.open(folder)) {
      ScatteredWrites writes = workbench.scatteredWrites().on(database);
      for (int count = 0; count % COMMITS_PER_LOOK != 0 || condition.getAsBoolean(); count++) {
        long start = System.nanoTime();
        writes.commitAny();
        nanos.accept(System.nanoTime() - start);
      }
    }
  }

  private void timeOpening(String state, Path folder) throws IOException, RunnerException {
    double bytes = files(folder).stream().mapToLong(file -> file.toFile().length()).sum();
    long cells = PlanningModel.storedCells(workbench.data().rows());
    table.figure("size, " + state, bytes / cells, "bytes per stored cell");
    table.alone("open, " + state, timer.millis(OpenBenchmark.class, folder.toString()));
  }

  private void timeCommit(String name, Path folder) throws RunnerException {
    double millis = timer.millis(FolderCommitBenchmark.class, folder.toString());
    table.figure(name, 1_000 * millis, "microseconds");
  }

  private void withCopy(Path parent, Timing timing) throws IOException, RunnerException {
    Path folder = Files.createTempDirectory(parent, "orthant");
    try {
      workbench.planning().backup(folder);
      timing.run(folder);
    } finally {
      for (Path file : files(folder)) {
        Files.delete(file);
      }
      Files.delete(folder);
    }
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
