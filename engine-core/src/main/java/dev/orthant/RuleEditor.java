package dev.orthant;

/**
 * Changes a cube's rules within a transaction. Positions count from 0 in the order of {@link
 * Snapshot#rules}. A text may hold several rules.
 */
public interface RuleEditor {
  /** Inserts rules before the one at {@code position}, or at the end if that is their number. */
  RuleEditor insert(int position, String text);

  RuleEditor replace(int position, String text);

  RuleEditor remove(int position);

  /** Moves a rule so that it ends up at position {@code to}. */
  RuleEditor move(int from, int to);

  RuleEditor replaceAll(String text);
}
