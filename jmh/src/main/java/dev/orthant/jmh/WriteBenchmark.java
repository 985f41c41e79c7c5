package dev.orthant.jmh;

import static java.util.Objects.requireNonNull;

import dev.orthant.CellWrite;
import dev.orthant.Spread;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Commits one write to the sales cube in memory, and for some labels then queries its total. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls setUp
public class WriteBenchmark {
  /** A year's cells lie side by side, and a channel's are spread over a version's segments. */
  static final Map<String, List<String>> SPLASHED =
      Map.of(
          "splash year", actualUnits("2025", "All Channels"),
          "splash channel", actualUnits("All Periods", "CH0"));

  @Param("commit")
  public String label;

  private final Random random = new Random(3);
  private Workbench workbench;
  private ScatteredWrites writes;

  private static List<String> actualUnits(String period, String channel) {
    return List.of(
        "Actual", period, "All Entities", "All Customers", "All Products", channel, "Units");
  }

  /** Returns a write of a total that gives nearly every cell a value with no short decimal. */
  static CellWrite.Amount splash(String label, Random random) {
    return CellWrite.set(
            requireNonNull(SPLASHED.get(label)), random.nextInt(40_000_000, 50_000_000))
        .spread(Spread.PROPORTIONAL);
  }

  @Setup
  public void setUp() throws IOException {
    workbench = Workbench.shared();
    writes = workbench.scatteredWrites();
  }

  @Benchmark
  public void run(Blackhole sink) {
    switch (label) {
      case "commit" -> writes.commitAny();
      case "change, total" -> {
        writes.commitChange();
        sink.consume(PlanningQuery.TOTAL.query(workbench).run());
      }
      case "new row, total" -> {
        writes.commitNewRow();
        sink.consume(PlanningQuery.TOTAL.query(workbench).run());
      }
      default -> workbench.planning().write(tx -> tx.cube("Sales").write(splash(label, random)));
    }
  }
}
