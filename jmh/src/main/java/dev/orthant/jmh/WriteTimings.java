package dev.orthant.jmh;

import dev.orthant.CellWrite;
import dev.orthant.Database;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.openjdk.jmh.runner.RunnerException;

/** Times writes, and queries after them, on a second copy of the planning model. */
final class WriteTimings {
  static final String WRITE = "write";
  static final String SCATTER = "scatter";

  private final Workbench fresh;
  private final Timer timer;
  private final RatioTable table;

  WriteTimings(Workbench fresh, Timer timer, RatioTable table) {
    this.fresh = fresh;
    this.timer = timer;
    this.table = table;
  }

  void run(Arguments arguments) throws IOException, SQLException, RunnerException {
    try (Workbench written = new Workbench(fresh.data(), arguments.threads())) {
      if (arguments.includes(SCATTER)) {
        timeQueriesAfterScatter(written);
      }
      if (arguments.includes(WRITE)) {
        Workbench.share(written);
        timeWrites(written.planning());
      }
    } finally {
      Workbench.share(fresh);
    }
  }

  private void timeQueriesAfterScatter(Workbench written) throws IOException, RunnerException {
    List<Case> queries =
        Case.all().stream().filter(each -> each.group() == Case.Group.STANDARD).toList();
    ScatteredWrites writes = written.scatteredWrites();
    timer.warmUp(queries);
    for (int count = 0; count < ScatteredWrites.CELLS; count++) {
      writes.commitAny();
    }
    long start = System.nanoTime();
    PlanningQuery.TOTAL.query(written).run();
    table.figure(SCATTER, (System.nanoTime() - start) / 1e6, "ms for the first query, once");
    Workbench.share(written);
    timer.warmUp(queries);
    for (Case query : queries) {
      table.figure(query.label(), timer.slowdown(query, written, fresh), "times its fresh time");
    }
  }

  private void timeWrites(Database database) throws RunnerException {
    table.figure("commit", 1_000 * timer.millis(WriteBenchmark.class, "commit"), "microseconds");
    for (String label : List.of("change, total", "new row, total")) {
      table.alone(label, timer.millis(WriteBenchmark.class, label));
    }
    for (String label : WriteBenchmark.SPLASHED.keySet().stream().sorted().toList()) {
      long cells = checkedCells(database, WriteBenchmark.splash(label, new Random(1)));
      table.figure(
          label,
          timer.millis(WriteBenchmark.class, label),
          String.format(Locale.ROOT, "ms for %,d cells", cells));
    }
  }

  /** Makes a splash, checks the total, and returns how many cells it wrote. */
  private static long checkedCells(Database database, CellWrite.Amount splash) {
    long[] cells = new long[1];
    database.write(transaction -> cells[0] = transaction.cube("Sales").write(splash).cells());
    double total = database.read("Sales", splash.cell()).encoded();
    if (!(Math.abs(total / splash.value() - 1) < 1e-9)) {
      throw new IllegalStateException("the total is " + total + " after " + splash);
    }
    return cells[0];
  }
}
