package dev.orthant;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.engine.cpu.Workers;
import dev.orthant.model.Schema;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/** Holds the latest catalog. A commit replaces it, so readers need no lock. */
final class InMemoryDatabase implements Database {
  private final Settings settings;
  private final Workers workers;
  private final ReentrantLock writing = new ReentrantLock();
  private volatile CatalogSnapshot latest;

  InMemoryDatabase(Settings settings) {
    this.settings = settings;
    this.workers =
        new Workers(Math.max(settings.threads(), Runtime.getRuntime().availableProcessors()));
    this.latest = new CatalogSnapshot(Catalog.EMPTY, settings, workers);
  }

  @Override
  public void write(Consumer<Transaction> changes) {
    if (writing.isHeldByCurrentThread()) {
      throw new IllegalStateException("a transaction cannot be started inside another");
    }
    writing.lock();
    try {
      latest.checkOpen();
      Changes transaction = new Changes(latest);
      try {
        changes.accept(transaction);
        latest = latest.with(transaction.catalog());
      } finally {
        transaction.end();
      }
    } finally {
      writing.unlock();
    }
  }

  @Override
  public Snapshot snapshot() {
    return latest;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public Schema schema() {
    return latest.schema();
  }

  @Override
  public List<String> rules(String cube) {
    return latest.rules(cube);
  }

  @Override
  public Query query(String cube) {
    return new CubeQuery(() -> latest, latest.schema().cube(cube));
  }

  @Override
  public Value read(String cube, List<String> cell) {
    return latest.read(cube, cell);
  }

  @Override
  public List<Value> readAll(String cube, List<List<String>> cells) {
    return latest.readAll(cube, cells);
  }

  @Override
  public Snapshot with(Settings other) {
    return latest.with(other);
  }

  @Override
  public void close() {
    workers.close();
  }
}
