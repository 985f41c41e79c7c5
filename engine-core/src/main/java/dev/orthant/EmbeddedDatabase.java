package dev.orthant;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.engine.cpu.Workers;
import dev.orthant.model.Schema;
import dev.orthant.rules.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A database in this process: its threads, its commits, and the journal that keeps them. */
final class EmbeddedDatabase implements Database {
  private final Settings settings;
  private final Workers workers;
  private final Journal journal;
  private final Timeline timeline;

  EmbeddedDatabase(Settings settings, Version start, Journal journal) {
    this.settings = settings;
    this.workers =
        new Workers(Math.max(settings.threads(), Runtime.getRuntime().availableProcessors()));
    this.journal = journal;
    this.timeline =
        new Timeline(start, journal, new CatalogSnapshot(Catalog.EMPTY, settings, workers));
  }

  @Override
  public Commit write(Consumer<Transaction> changes) {
    return timeline.write(changes);
  }

  @Override
  public Commit lastCommit() {
    return timeline.latest().commit();
  }

  @Override
  public void backup(Path folder) {
    timeline.snapshot().checkOpen();
    journal.backup(timeline.latest(), folder);
  }

  @Override
  public Snapshot snapshot() {
    return timeline.snapshot();
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public Schema schema() {
    return timeline.snapshot().schema();
  }

  @Override
  public List<String> rules(String cube) {
    return timeline.snapshot().rules(cube);
  }

  @Override
  public Query query(String cube) {
    return new CubeQuery(timeline::snapshot, timeline.snapshot().schema().cube(cube));
  }

  @Override
  public Value read(String cube, List<String> cell) {
    return timeline.snapshot().read(cube, cell);
  }

  @Override
  public List<Value> readAll(String cube, List<List<String>> cells) {
    return timeline.snapshot().readAll(cube, cells);
  }

  @Override
  public Snapshot with(Settings other) {
    return timeline.snapshot().with(other);
  }

  @Override
  public void close() {
    timeline.close(workers::close);
  }
}
