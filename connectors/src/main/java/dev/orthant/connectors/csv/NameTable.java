package dev.orthant.connectors.csv;

import java.util.List;

/** Finds a field among fixed names by its exact spelling, without making a string of it. */
public final class NameTable {
  private final char[] chars;
  private final int[] starts;

  /** Open addressing, at most half full. A slot holds a name's index plus 1, or 0. */
  private final int[] slots;

  private final int shift;

  public NameTable(List<String> names) {
    chars = String.join("", names).toCharArray();
    starts = new int[names.size() + 1];
    slots = new int[Integer.highestOneBit(names.size() + 1) * 4];
    shift = Integer.numberOfLeadingZeros(slots.length) + 1;
    for (int index = 0; index < names.size(); index++) {
      starts[index + 1] = starts[index] + names.get(index).length();
      int slot = home(chars, starts[index], starts[index + 1]);
      while (slots[slot] != 0) {
        slot = after(slot);
      }
      slots[slot] = index + 1;
    }
  }

  /**
   * Returns the index of the name in a field, or -1.
   *
   * @param guess the index to try first, as rows tend to repeat much of the row above
   */
  public int find(CsvRow row, int column, int guess) {
    char[] field = row.chars();
    int from = row.start(column);
    int to = row.end(column);
    if (matches(guess, field, from, to)) {
      return guess;
    }
    int slot = home(field, from, to);
    while (slots[slot] != 0 && !matches(slots[slot] - 1, field, from, to)) {
      slot = after(slot);
    }
    return slots[slot] - 1;
  }

  private boolean matches(int index, char[] field, int from, int to) {
    int start = starts[index];
    if (starts[index + 1] - start != to - from) {
      return false;
    }
    // Names are too short for Arrays.equals to pay, and mostly differ at the end.
    for (int i = to - from - 1; i >= 0; i--) {
      if (chars[start + i] != field[from + i]) {
        return false;
      }
    }
    return true;
  }

  private int home(char[] text, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = hash * 31 + text[i];
    }
    return (hash * 0x9E3779B9) >>> shift;
  }

  private int after(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
