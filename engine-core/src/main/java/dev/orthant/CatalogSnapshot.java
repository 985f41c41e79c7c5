package dev.orthant;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.engine.cpu.Workers;
import dev.orthant.engine.exec.Calculation;
import dev.orthant.engine.exec.ScatteredCells;
import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.planner.Planner;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.OrthantException;
import dev.orthant.model.Schema;
import dev.orthant.rules.Rule;
import dev.orthant.rules.Value;
import dev.orthant.storage.table.Parallel;
import java.util.List;
import java.util.function.Function;

/** Reads one catalog under one set of settings. */
record CatalogSnapshot(Catalog catalog, Settings settings, Workers workers) implements Snapshot {
  @Override
  public Schema schema() {
    return catalog.schema();
  }

  @Override
  public List<String> rules(String cube) {
    return catalog.rules(schema().cube(cube)).stream().map(Rule::text).toList();
  }

  @Override
  public Query query(String cube) {
    return new CubeQuery(() -> this, schema().cube(cube));
  }

  @Override
  public Value read(String cube, List<String> cell) {
    CubeSchema schema = schema().cube(cube);
    return read(schema, schema.address(cell));
  }

  Value read(CubeSchema cube, int[] address) {
    checkOpen();
    return catalog.isStored(cube, address)
        ? catalog.stored(cube, address)
        : readAll(cube, List.of(address)).get(0);
  }

  @Override
  public List<Value> readAll(String cube, List<List<String>> cells) {
    CubeSchema schema = schema().cube(cube);
    return readAll(schema, cells.stream().map(schema::address).toList());
  }

  private List<Value> readAll(CubeSchema cube, List<int[]> addresses) {
    return calculate(
        new Cancellation(),
        false,
        calculation -> ScatteredCells.read(calculation, cube, addresses));
  }

  @Override
  public Snapshot with(Settings other) {
    return new CatalogSnapshot(catalog, other, workers);
  }

  CatalogSnapshot with(Catalog other) {
    return new CatalogSnapshot(other, settings, workers);
  }

  <T> T calculate(Cancellation cancellation, boolean profiled, Function<Calculation, T> query) {
    checkOpen();
    Budget budget =
        new Budget(settings.timeLimit(), settings.memoryLimit(), cancellation::isCancelled);
    return Calculation.run(
        new Calculation.Environment(
            catalog,
            new Planner.Options(settings.nodeCap(), settings.rewrites()),
            parallel(),
            budget),
        profiled,
        query);
  }

  Parallel parallel() {
    return workers.upTo(settings.threads());
  }

  void checkOpen() {
    if (workers.isClosed()) {
      throw new OrthantException(OrthantException.Code.CLOSED, "the database is closed");
    }
  }
}
