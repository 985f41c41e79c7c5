package dev.orthant;

import java.util.List;

/**
 * A private branch of a workspace, its base, for trying things out. It lives on the heap, and sees
 * none of the base's later commits.
 */
public interface Sandbox extends Workspace, AutoCloseable {
  /** What {@link #publish} does where the base has changed the same thing in another way. */
  enum OnConflict {
    REFUSE,
    KEEP_BASE,
    KEEP_SANDBOX
  }

  /** Returns the base as it was when this sandbox began, to run the same query on both. */
  Snapshot base();

  /** Returns what has changed since this sandbox began. */
  ChangeSet compare();

  /** Returns the first 1,000 conflicts that a publish would now meet. */
  List<Conflict> conflicts();

  /**
   * Makes this sandbox's changes in the base, as one commit, and closes the sandbox.
   *
   * @throws ConflictException if conflicts are left; the sandbox then stays open
   */
  Commit publish(String author, String note, OnConflict onConflict);

  default Commit publish(String author, String note) {
    return publish(author, note, OnConflict.REFUSE);
  }

  /** Drops the sandbox with all that is not published. */
  @Override
  void close();
}
