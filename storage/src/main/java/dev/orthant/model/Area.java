package dev.orthant.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A box of cells: one set of elements for each axis, that is, each dimension of a cube in order.
 *
 * <p>Sets of axes are bit masks throughout.
 */
public final class Area {
  private final ElementSet[] sets;
  private final int hash;

  private Area(ElementSet[] sets) {
    this.sets = sets;
    this.hash = Arrays.hashCode(sets);
  }

  public static Area of(List<ElementSet> sets) {
    return new Area(sets.toArray(ElementSet[]::new));
  }

  public static Area of(int axes, IntFunction<ElementSet> setOfAxis) {
    ElementSet[] sets = new ElementSet[axes];
    Arrays.setAll(sets, setOfAxis);
    return new Area(sets);
  }

  /** Returns the area of one cell. */
  public static Area ofCell(int[] address) {
    return of(address.length, axis -> ElementSet.of(address[axis]));
  }

  public int axes() {
    return sets.length;
  }

  public ElementSet get(int axis) {
    return sets[axis];
  }

  public Area with(int axis, ElementSet set) {
    ElementSet[] copy = sets.clone();
    copy[axis] = set;
    return new Area(copy);
  }

  /** Returns this area with one more axis, after the others. */
  public Area plus(ElementSet set) {
    return of(sets.length + 1, axis -> axis < sets.length ? sets[axis] : set);
  }

  /** Returns the smallest area that holds this one and has no gaps between ids. */
  public Area hull() {
    return of(sets.length, axis -> ElementSet.range(sets[axis].first(), sets[axis].last() + 1));
  }

  public boolean isEmpty() {
    for (ElementSet set : sets) {
      if (set.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the mask of the axes that have more than one element. */
  public long wideAxes() {
    long mask = 0;
    for (int axis = 0; axis < sets.length; axis++) {
      mask |= sets[axis].size() > 1 ? 1L << axis : 0;
    }
    return mask;
  }

  /** Returns the number of cells, which may be far beyond a {@code long}. */
  public double cells() {
    return cells(-1L);
  }

  /** Returns the number of combinations of elements on the axes in the mask. */
  public double cells(long axes) {
    double cells = 1;
    for (int axis = 0; axis < sets.length; axis++) {
      cells *= (axes >> axis & 1) != 0 ? sets[axis].size() : 1;
    }
    return cells;
  }

  /** Returns the address of the cell with the smallest id on every axis. */
  public int[] firstCell() {
    int[] address = new int[sets.length];
    Arrays.setAll(address, axis -> sets[axis].first());
    return address;
  }

  /** Returns the address of the cell with the largest id on every axis. */
  public int[] lastCell() {
    int[] address = new int[sets.length];
    Arrays.setAll(address, axis -> sets[axis].last());
    return address;
  }

  public boolean contains(int[] address) {
    // Rule targets most often differ in the last dimension, the measure.
    for (int axis = sets.length - 1; axis >= 0; axis--) {
      if (!sets[axis].contains(address[axis])) {
        return false;
      }
    }
    return true;
  }

  public boolean containsAll(Area other) {
    for (int axis = sets.length - 1; axis >= 0; axis--) {
      if (!sets[axis].containsAll(other.sets[axis])) {
        return false;
      }
    }
    return true;
  }

  public boolean intersects(Area other) {
    for (int axis = sets.length - 1; axis >= 0; axis--) {
      if (!sets[axis].intersects(other.sets[axis])) {
        return false;
      }
    }
    return true;
  }

  public Area intersect(Area other) {
    return of(sets.length, axis -> sets[axis].intersect(other.sets[axis]));
  }

  /** Returns disjoint areas, at most one per axis, that hold the cells not in {@code other}. */
  public List<Area> minus(Area other) {
    if (!intersects(other)) {
      return List.of(this);
    }
    List<Area> parts = new ArrayList<>();
    Area rest = this;
    for (int axis = sets.length - 1; axis >= 0; axis--) {
      if (!other.sets[axis].containsAll(sets[axis])) {
        parts.add(rest.with(axis, sets[axis].minus(other.sets[axis])));
        rest = rest.with(axis, sets[axis].intersect(other.sets[axis]));
      }
    }
    return parts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Area that && hash == that.hash && Arrays.equals(sets, that.sets));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return Arrays.toString(sets);
  }
}
