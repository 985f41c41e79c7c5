package dev.orthant.model;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Numbers names in the order of their arrival and finds them without regard to case. */
final class NameIndex {
  private final List<String> names = new ArrayList<>();

  /** Holds each name as spelled and as folded, so that the usual lookup folds nothing. */
  private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();

  private int longestFolded;

  NameIndex() {
    numbers.defaultReturnValue(-1);
  }

  /** Adds a name that {@link #find} does not know, and returns its number. */
  int add(String name) {
    numbers.put(name, names.size());
    String folded = Names.fold(name);
    numbers.put(folded, names.size());
    longestFolded = Math.max(longestFolded, folded.length());
    names.add(name);
    return names.size() - 1;
  }

  /** Returns the name's number, or -1. */
  int find(String name) {
    int number = numbers.getInt(name);
    // Folding never shortens a name, so one that is far too long need not be folded.
    return number >= 0 || name.length() > 2 * longestFolded
        ? number
        : numbers.getInt(Names.fold(name));
  }

  List<String> names() {
    return Collections.unmodifiableList(names);
  }

  String name(int number) {
    return names.get(number);
  }

  int size() {
    return names.size();
  }
}
