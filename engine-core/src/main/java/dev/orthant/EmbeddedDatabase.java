package dev.orthant;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.engine.cpu.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A database in this process: its threads, its commits, and the journal that keeps them. */
final class EmbeddedDatabase extends Branch implements Database {
  private final CatalogSnapshot template;
  private final Journal journal;
  private final AtomicBoolean closed = new AtomicBoolean();

  EmbeddedDatabase(Settings settings, Version start, Journal journal) {
    this(settings, List.of(start), journal);
  }

  /** Takes consecutive versions, the latest last. What lies between them is the first history. */
  EmbeddedDatabase(Settings settings, List<Version> recent, Journal journal) {
    this(template(settings), recent, journal);
  }

  private EmbeddedDatabase(CatalogSnapshot template, List<Version> recent, Journal journal) {
    super(new Timeline(recent, journal, template), Access.UNRESTRICTED);
    this.template = template;
    this.journal = journal;
    template.settings().devices().hardware().databaseOpened();
  }

  private static CatalogSnapshot template(Settings settings) {
    Workers workers =
        new Workers(Math.max(settings.threads(), Runtime.getRuntime().availableProcessors()));
    return new CatalogSnapshot(Catalog.EMPTY, settings, workers, Access.UNRESTRICTED);
  }

  @Override
  public void backup(Path folder) {
    template.checkOpen();
    journal.backup(timeline().latest(), folder);
  }

  @Override
  public Settings settings() {
    return template.settings();
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    try {
      timeline().close();
    } finally {
      template.workers().close();
      template.settings().devices().hardware().databaseClosed();
    }
  }
}
