package dev.orthant;

import java.util.Optional;

/** A {@link CommitListener} at work. */
public interface Subscription extends AutoCloseable {
  /** Returns what the listener threw last. That fails no commit, and it goes on being called. */
  Optional<RuntimeException> failure();

  @Override
  void close();
}
