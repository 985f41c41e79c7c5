package dev.orthant.reference;

import dev.orthant.Snapshot;
import dev.orthant.rules.Value;
import java.util.List;

/** A way of asking the engine for some cells of one cube. */
sealed interface Probe permits Report, Reads {
  /**
   * Returns the cells that the engine gave, or throws an {@link AssertionError} at a difference.
   */
  List<Cell> check(Snapshot engine, Reference reference);

  static void checkCell(Cell cell, Value actual, Reference reference) {
    if (!reference.at(cell).accepts(actual)) {
      throw new AssertionError(
          "%s is %s, and should be %s".formatted(cell, describe(actual), reference.at(cell)));
    }
  }

  private static String describe(Value value) {
    return value instanceof Value.Text ? "\"" + value + "\"" : value.toString();
  }
}
