package dev.orthant;

import java.nio.file.Path;
import java.util.function.Consumer;

/** Cubes and their rules. Each read sees the latest commit, and never waits for a writer. */
public interface Database extends Snapshot, AutoCloseable {
  /**
   * Runs {@code changes} and commits them together, or none of them if it throws. Writers take
   * turns.
   */
  Commit write(Consumer<Transaction> changes);

  /** Returns the latest commit. That of an empty database has the number 0. */
  Commit lastCommit();

  /** Copies the latest commit to a new database folder, while reads and writes go on. */
  void backup(Path folder);

  /** Returns the latest commit, for several reads that must agree with each other. */
  Snapshot snapshot();

  Settings settings();

  /** Stops the database's threads. Later reads and writes are refused. */
  @Override
  void close();
}
