package dev.orthant.rules.function;

import dev.orthant.model.Dimension;
import dev.orthant.model.Hierarchy;
import java.util.function.IntUnaryOperator;

/** Moves from one element of a dimension to another. Elements are ids, and -1 is none. */
final class Navigation {
  private Navigation() {}

  static int offset(Dimension dimension, int element, int places) {
    return dimension.at((long) dimension.position(element) + places);
  }

  /** Returns the nth child, from 1. */
  static int child(Dimension dimension, int element, int n) {
    Hierarchy hierarchy = dimension.hierarchy();
    return n >= 1 && n <= hierarchy.childCount(element) ? hierarchy.child(element, n - 1) : -1;
  }

  /** Returns the nth parent, from 1. */
  static int parent(Dimension dimension, int element, int n) {
    Hierarchy hierarchy = dimension.hierarchy();
    return n >= 1 && n <= hierarchy.parentCount(element) ? hierarchy.parent(element, n - 1) : -1;
  }

  /** Moves among the children of the element's first parent, or among the roots. */
  static int sibling(Dimension dimension, int element, int places) {
    Hierarchy hierarchy = dimension.hierarchy();
    int parent = parent(dimension, element, 1);
    int count = parent < 0 ? hierarchy.roots().size() : hierarchy.childCount(parent);
    IntUnaryOperator siblings =
        parent < 0 ? hierarchy.roots()::getInt : index -> hierarchy.child(parent, index);
    // Siblings mostly stand side by side in the dimension, which spares a search through them.
    int guess = dimension.position(element) - dimension.position(siblings.applyAsInt(0));
    boolean guessed = guess >= 0 && guess < count && siblings.applyAsInt(guess) == element;
    long index = (long) (guessed ? guess : indexOf(element, siblings, count)) + places;
    return index >= 0 && index < count ? siblings.applyAsInt((int) index) : -1;
  }

  /** Returns the index of {@code parent} among the parents of {@code child}, or -1. */
  static int parentIndex(Dimension dimension, int child, int parent) {
    Hierarchy hierarchy = dimension.hierarchy();
    return indexOf(parent, index -> hierarchy.parent(child, index), hierarchy.parentCount(child));
  }

  private static int indexOf(int element, IntUnaryOperator elements, int count) {
    for (int index = 0; index < count; index++) {
      if (elements.applyAsInt(index) == element) {
        return index;
      }
    }
    return -1;
  }
}
