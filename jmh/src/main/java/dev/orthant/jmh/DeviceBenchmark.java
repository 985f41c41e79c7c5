package dev.orthant.jmh;

import dev.orthant.Device;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Builds, plans and runs a query of the planning workload on one device, and reads its result. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls setUp
public class DeviceBenchmark {
  @Param("total")
  public String label;

  @Param("AUTO")
  public Device device;

  private PlanningQuery query;
  private DeviceBench bench;

  @Setup
  public void setUp() {
    query = (PlanningQuery) Case.labelled(label);
    bench = DeviceBench.shared();
  }

  @Benchmark
  public void run(Blackhole sink) {
    OrthantBenchmark.consume(bench.query(query, device).run(), sink);
  }
}
