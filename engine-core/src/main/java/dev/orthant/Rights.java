package dev.orthant;

import java.util.List;
import java.util.stream.Stream;

/**
 * Which cells a view may read and write. Rights are immutable, and each method narrows them. A view
 * cannot change dimensions, cubes or rules.
 *
 * <p>A selection holds in every cube that has its dimension, and is resolved anew after each edit
 * of that dimension.
 */
public final class Rights {
  private static final Rights ALL_CELLS = new Rights(List.of(), List.of(), List.of(), true);

  private final List<List<String>> cubes;
  private final List<Selection> readable;
  private final List<Selection> writable;
  private final boolean writes;

  private Rights(
      List<List<String>> cubes,
      List<Selection> readable,
      List<Selection> writable,
      boolean writes) {
    this.cubes = cubes;
    this.readable = readable;
    this.writable = writable;
    this.writes = writes;
  }

  /** Returns the right to read and write every cell. */
  public static Rights allCells() {
    return ALL_CELLS;
  }

  public Rights onlyCubes(String... names) {
    return and(new Rights(List.of(List.of(names)), List.of(), List.of(), true));
  }

  /** Limits a dimension to these elements. A total is readable only if it is among them. */
  public Rights readingOnly(Selection elements) {
    return and(new Rights(List.of(), List.of(elements), List.of(), true));
  }

  /** Limits writes in a dimension to these elements, of those that are readable. */
  public Rights writingOnly(Selection elements) {
    return and(new Rights(List.of(), List.of(), List.of(elements), true));
  }

  public Rights writingNothing() {
    return new Rights(cubes, readable, writable, false);
  }

  /** Returns what both rights allow. */
  Rights and(Rights other) {
    return new Rights(
        concat(cubes, other.cubes),
        concat(readable, other.readable),
        concat(writable, other.writable),
        writes && other.writes);
  }

  /** Returns lists of names; a cube must be in each. */
  List<List<String>> cubes() {
    return cubes;
  }

  List<Selection> readable() {
    return readable;
  }

  List<Selection> writable() {
    return writable;
  }

  boolean writes() {
    return writes;
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
