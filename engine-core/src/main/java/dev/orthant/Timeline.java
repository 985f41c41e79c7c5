package dev.orthant;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * A sequence of commits. Writers take turns on the newest version, and readers see the newest
 * durable one, with no lock.
 */
final class Timeline {
  private final Journal journal;
  private final CatalogSnapshot template;
  private final ReentrantLock writing = new ReentrantLock();
  private final AtomicReference<Version> durable;
  private Version newest;
  private boolean closed;

  /** Takes from {@code template} the settings and threads that its snapshots run on. */
  Timeline(Version start, Journal journal, CatalogSnapshot template) {
    this.journal = journal;
    this.template = template;
    this.durable = new AtomicReference<>(start);
    this.newest = start;
  }

  Version latest() {
    return requireNonNull(durable.get());
  }

  CatalogSnapshot snapshot() {
    return template.with(latest().catalog());
  }

  Commit write(Consumer<Transaction> changes) {
    Version made = append(changes);
    journal.awaitDurable(made.commit().number());
    durable.accumulateAndGet(made, (a, b) -> a.commit().number() > b.commit().number() ? a : b);
    return made.commit();
  }

  private Version append(Consumer<Transaction> changes) {
    if (writing.isHeldByCurrentThread()) {
      throw new IllegalStateException("a transaction cannot be started inside another");
    }
    writing.lock();
    try {
      template.checkOpen();
      Changes transaction = new Changes(template.with(newest.catalog()));
      try {
        changes.accept(transaction);
        Commit commit =
            new Commit(
                newest.commit().number() + 1,
                Instant.now(),
                transaction.author(),
                transaction.note());
        Version next = new Version(commit, transaction.catalog());
        journal.append(newest, next);
        newest = next;
        return next;
      } finally {
        transaction.end();
      }
    } finally {
      writing.unlock();
    }
  }

  /** Waits for the running transaction, then runs {@code stop} and closes the journal. */
  void close(Runnable stop) {
    writing.lock();
    try {
      if (!closed) {
        closed = true;
        stop.run();
        journal.close();
      }
    } finally {
      writing.unlock();
    }
  }
}
