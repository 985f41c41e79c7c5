package dev.orthant.reference;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.orthant.BulkLoad;
import dev.orthant.CubeWriter;
import dev.orthant.Database;
import dev.orthant.Orthant;
import dev.orthant.Settings;
import dev.orthant.Transaction;
import dev.orthant.Workspace;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.OrthantException;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Gives a model to the engine, through the public API alone. */
final class Engine {
  private Engine() {}

  /** Loads and writes, and checks that the engine refuses just what the reference does. */
  static Database open(Model model, List<StoredCells.Outcome> outcomes, Settings settings) {
    Database database = Orthant.inMemory(settings);
    try {
      database.write(transaction -> create(model, transaction));
      for (int index = 0; index < model.transactions().size(); index++) {
        List<Write> writes = model.transactions().get(index);
        commit(
            database,
            transaction -> writes.forEach(write -> write.applyTo(transaction)),
            outcomes.get(index),
            writes.toString());
      }
      return database;
    } catch (RuntimeException | Error e) {
      database.close();
      throw e;
    }
  }

  private static void create(Model model, Transaction transaction) {
    model.schema().dimensions().forEach(transaction::addDimension);
    for (CubeSchema cube : model.cubes()) {
      load(
          model,
          cube,
          transaction.addCube(
              cube.name(), cube.dimensions().stream().map(Dimension::name).toList()));
    }
    model.rules().forEach(rule -> transaction.cube(rule.cube().name()).addRules(rule.text()));
  }

  private static void load(Model model, CubeSchema cube, CubeWriter writer) {
    BulkLoad load = writer.load(BulkLoad.Duplicates.REFUSE);
    List<BulkLoad.Appender> appenders = List.of(load.appender(), load.appender());
    for (Map.Entry<Cell, Value> entry : model.cells()) {
      Cell cell = entry.getKey();
      if (cell.cube().equals(cube)) {
        BulkLoad.Appender appender = appenders.get(cell.number() % appenders.size());
        if (entry.getValue() instanceof Value.Numeric number) {
          appender.add(cell.names(), number.value());
        } else {
          appender.add(cell.names(), entry.getValue().toString());
        }
      }
    }
    load.finish();
  }

  static void commit(
      Workspace workspace,
      Consumer<Transaction> action,
      StoredCells.Outcome outcome,
      String description) {
    Runnable commit = () -> workspace.write(action);
    switch (outcome) {
      case COMMITTED -> commit.run();
      case REFUSED ->
          assertThatExceptionOfType(OrthantException.class)
              .as("refusal of %s", description)
              .isThrownBy(commit::run);
      case UNDECIDABLE -> {} // Left out on both sides.
    }
  }
}
