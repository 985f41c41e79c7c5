package dev.orthant;

/** What a write to a consolidated cell does to the base cells beneath it. */
public enum Spread {
  /** Nothing: the write is refused. */
  NONE,
  /** The write goes to every base cell, once each, whatever its weight. */
  EVERY_BASE_CELL,
  /** The write goes to every base cell that is filled. */
  EVERY_FILLED_CELL,
  /** Every base cell is set to, or raised by, the same share, so that the total comes out right. */
  EVENLY,
  /** The same, among the base cells that are filled. */
  EVENLY_OVER_FILLED,
  /**
   * The stored cells are scaled so that the total comes to the new value. If the total was zero or
   * null, every base cell gets the same share.
   */
  PROPORTIONAL
}
