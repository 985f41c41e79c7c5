package dev.orthant;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A place to read and write: a {@link Database}, a {@link Sandbox}, or a restricted view of either.
 * Each read sees the latest commit, and never waits for a writer.
 */
public interface Workspace extends Snapshot {
  /**
   * Runs {@code changes} and commits them together, or none of them if it throws. Writers take
   * turns.
   */
  Commit write(Consumer<Transaction> changes);

  /** Returns the latest commit, for several reads that must agree with each other. */
  Snapshot snapshot();

  /** Returns the latest commit. That of an empty database has the number 0. */
  Commit lastCommit();

  /**
   * Takes back the latest change that is not yet undone, whoever made it, by a new commit. To take
   * back an earlier one alone, see {@link Transaction#revert}.
   *
   * @return nothing if no recent change is left
   */
  Optional<Commit> undo(String author);

  default Optional<Commit> undo() {
    return undo("");
  }

  /** Makes the change that was undone last again, unless something has been changed since. */
  Optional<Commit> redo(String author);

  default Optional<Commit> redo() {
    return redo("");
  }

  /**
   * Returns the recent commits that changed what is stored in a cell, or in sum beneath it, the
   * latest first. Rules play no part.
   */
  List<CellRevision> history(String cube, List<String> cell);

  /** Calls the listener after each commit, in their order, until the subscription is closed. */
  Subscription listen(CommitListener listener);

  /** Starts a private branch from the latest commit, with this workspace's rights. */
  Sandbox sandbox();

  /** Returns a view of this workspace that is limited by these rights, as well as by its own. */
  Workspace restrictedTo(Rights rights);
}
