package dev.orthant;

import java.util.function.Consumer;

/** Cubes and their rules. Each read sees the latest commit, and never waits for a writer. */
public interface Database extends Snapshot, AutoCloseable {
  /**
   * Runs {@code changes} and commits them together, or none of them if it throws. Writers take
   * turns.
   */
  void write(Consumer<Transaction> changes);

  /** Returns the latest commit, for several reads that must agree with each other. */
  Snapshot snapshot();

  Settings settings();

  /** Stops the database's threads. Later reads and writes are refused. */
  @Override
  void close();
}
