package dev.orthant.storage.table;

import dev.orthant.model.Area;
import java.util.Arrays;

/**
 * Packs the columns of a key into as many words as they need, so that comparing the words in turn
 * compares the keys. No word is negative.
 */
public final class KeyLayout {
  private final Area domain;
  private final int[] words;
  private final int[] shifts;
  private final long[] masks;
  private final int wordCount;

  /** Takes the values that each column may have. */
  public KeyLayout(Area domain) {
    int columns = domain.axes();
    this.domain = domain;
    this.words = new int[columns];
    this.shifts = new int[columns];
    this.masks = new long[columns];
    int wordsFromEnd = 0;
    int used = 0;
    for (int column = columns - 1; column >= 0; column--) {
      int bits =
          Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, domain.get(column).last()));
      if (used + bits >= Long.SIZE) {
        wordsFromEnd++;
        used = 0;
      }
      words[column] = wordsFromEnd;
      shifts[column] = used;
      masks[column] = (1L << bits) - 1;
      used += bits;
    }
    this.wordCount = wordsFromEnd + 1;
    Arrays.setAll(words, column -> wordCount - 1 - words[column]);
  }

  public Area domain() {
    return domain;
  }

  public int columns() {
    return words.length;
  }

  public int wordCount() {
    return wordCount;
  }

  int word(int column) {
    return words[column];
  }

  int shift(int column) {
    return shifts[column];
  }

  long mask(int column) {
    return masks[column];
  }

  /** Packs a key, taking zero for columns beyond its length. */
  public long[] pack(int[] key) {
    long[] packed = new long[wordCount];
    for (int column = 0; column < key.length; column++) {
      packed[words[column]] |= (long) key[column] << shifts[column];
    }
    return packed;
  }
}
