package dev.orthant.engine.report;

import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.ElementSet;
import java.util.Arrays;
import java.util.List;

/** One dimension on the rows or columns, with its elements in the order in which they are shown. */
public final class Level {
  private final int axis;
  private final int[] elements;

  /** The array is not copied, and must not change. */
  public Level(int axis, int[] elements) {
    this.axis = axis;
    this.elements = elements;
  }

  public int axis() {
    return axis;
  }

  public int size() {
    return elements.length;
  }

  public int element(int index) {
    return elements[index];
  }

  public ElementSet toSet() {
    return ElementSet.of(elements);
  }

  Level slice(int from, int to) {
    return new Level(axis, Arrays.copyOfRange(elements, from, to));
  }

  Sink.Key key() {
    return Sink.Key.index(axis, elements);
  }

  static double tuples(List<Level> levels) {
    return levels.stream().mapToDouble(Level::size).reduce(1, (a, b) -> a * b);
  }

  /** Returns the exact number of tuples, or the largest {@code long} if there are more. */
  static long countTuples(List<Level> levels) {
    return levels.stream()
        .mapToLong(Level::size)
        .reduce(1, (a, b) -> Math.multiplyHigh(a, b) == 0 && a * b >= 0 ? a * b : Long.MAX_VALUE);
  }

  /** Steps indexes into the levels on to the next tuple, and returns false after the last. */
  static boolean advance(int[] indexes, List<Level> levels) {
    for (int level = indexes.length - 1; level >= 0; level--) {
      if (++indexes[level] < levels.get(level).size()) {
        return true;
      }
      indexes[level] = 0;
    }
    return false;
  }
}
