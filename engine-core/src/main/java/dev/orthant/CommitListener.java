package dev.orthant;

/** Hears of commits, for instance to refresh a grid. */
@FunctionalInterface
public interface CommitListener {
  /**
   * Is called on a writer's thread once the commit is durable and can be read, one call at a time.
   * The listener may read and write; writers wait for it before they return.
   */
  void committed(Commit commit, ChangeSet changes);
}
