package dev.orthant.cli;

import dev.orthant.Database;
import dev.orthant.Orthant;
import dev.orthant.Settings;
import dev.orthant.connectors.model.ModelLoader;
import java.nio.file.Path;

/** Reads SOURCE: a database, which another process may be writing, or a model. */
final class Source {
  static final String DESCRIPTION = "A database's folder, or a model's folder or JSON file.";

  private Source() {}

  static Database read(Path source, Settings settings, Terminal terminal) {
    if (Orthant.isDatabase(source)) {
      return Orthant.openReadOnly(source, settings);
    }
    Database db = Orthant.inMemory(settings);
    try (ProgressBar progress = new ProgressBar(terminal, System::nanoTime)) {
      ModelLoader.load(source, db, progress);
      return db;
    } catch (RuntimeException e) {
      db.close();
      throw e;
    }
  }
}
