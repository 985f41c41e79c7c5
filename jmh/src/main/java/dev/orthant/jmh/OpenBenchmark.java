package dev.orthant.jmh;

import dev.orthant.Commit;
import dev.orthant.Database;
import dev.orthant.Orthant;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Opens and closes the database in the folder that the label names. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the label
public class OpenBenchmark {
  @Param("plan.db")
  public String label;

  @Benchmark
  public Commit run() {
    try (Database database = Orthant.open(Path.of(label))) {
      return database.lastCommit();
    }
  }
}
