package dev.orthant.jmh;

import dev.orthant.Database;
import dev.orthant.rules.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Reads one stored cell by its element names, each time from another part of the sales cube. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls setUp
public class ReadBenchmark {
  /** Enough cells that the processor's caches do not hold the rows. */
  private static final double SAMPLE = 100_000;

  private final List<List<String>> cells = new ArrayList<>();
  private Database database;
  private int next;

  @Setup
  public void setUp() throws IOException {
    DataSet data = Workbench.shared().data();
    database = Workbench.shared().planning();
    SalesRow.sample(data, SAMPLE).stream().map(this::checkedCell).forEachOrdered(cells::add);
  }

  @Benchmark
  public Value run() {
    next = next + 1 == cells.size() ? 0 : next + 1;
    return database.read("Sales", cells.get(next));
  }

  private List<String> checkedCell(SalesRow row) {
    Value stored = database.read("Sales", row.unitsCell());
    if (!stored.equals(Value.of(row.units()))) {
      throw new IllegalStateException("read gives " + stored + " for the units of " + row);
    }
    return row.unitsCell();
  }
}
