package dev.orthant.jmh;

import dev.orthant.Database;
import dev.orthant.Orthant;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Commits one scattered cell to the database in the folder that the label names. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls setUp
public class FolderCommitBenchmark {
  @Param("plan.db")
  public String label;

  private Database database;
  private ScatteredWrites writes;

  @Setup
  public void setUp() throws IOException {
    database = Orthant.open(Path.of(label));
    writes = Workbench.shared().scatteredWrites().on(database);
  }

  @Benchmark
  public void run() {
    writes.commitAny();
  }

  @TearDown
  public void tearDown() {
    database.close();
  }
}
