package dev.orthant;

import java.util.List;

/**
 * Takes many cells in any order, and stores them when it is finished. They replace cells that were
 * stored at the same addresses. A load that is not finished stores nothing.
 */
public interface BulkLoad {
  /** What to do when a load names one address twice. */
  enum Duplicates {
    REFUSE,
    /** Add the numbers up. Text is still refused. */
    SUM
  }

  /** Collects cells on one thread. A bad cell is refused as it is added. */
  interface Appender {
    /**
     * Adds a base cell by its element ids, which are copied. {@code line} is any number by which
     * the caller knows the cell, for {@link DuplicateCellException}.
     */
    void add(int[] address, double value, int line);

    /** Adds a string cell. */
    void add(int[] address, String text, int line);

    /** Adds a base cell by its element names. Its line is its count in this appender, from 1. */
    void add(List<String> cell, double value);

    void add(List<String> cell, String text);
  }

  /** Returns a new appender. Any thread may call this, so that several can load at once. */
  Appender appender();

  /**
   * Sorts and stores the cells, on the transaction's thread, once all appenders have stopped.
   *
   * @throws DuplicateCellException if an address was named twice and that is not allowed
   */
  void finish();
}
