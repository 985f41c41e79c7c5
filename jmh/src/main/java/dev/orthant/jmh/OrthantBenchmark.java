package dev.orthant.jmh;

import dev.orthant.CellSet;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Builds, plans and runs a {@link Case}, and reads every name and cell of its result. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls setUp
public class OrthantBenchmark {
  @Param("total")
  public String label;

  private Case subject;
  private Workbench workbench;

  @Setup
  public void setUp() {
    subject = Case.labelled(label);
    workbench = Workbench.shared();
  }

  @Benchmark
  public void run(Blackhole sink) {
    consume(subject.query(workbench).run(), sink);
  }

  static void consume(CellSet result, Blackhole sink) {
    readNames(result.rows(), sink);
    readNames(result.columns(), sink);
    result.forEach((row, column, number) -> sink.consume(number));
  }

  private static void readNames(CellSet.Axis axis, Blackhole sink) {
    for (int tuple = 0; tuple < axis.size(); tuple++) {
      sink.consume(axis.names(tuple));
    }
  }
}
