package dev.orthant.connectors.csv;

import dev.orthant.connectors.text.Place;
import dev.orthant.connectors.text.TextFile;
import java.util.Arrays;

/** The fields of one row. The next row overwrites it, so a handler keeps no reference to it. */
public final class CsvRow {
  private final TextFile file;
  private char[] chars = new char[256];
  private int[] bounds = new int[16];
  private int size;
  private int line;
  private boolean readable;

  CsvRow(TextFile file) {
    this.file = file;
  }

  /** Returns the line on which the row begins. */
  public int line() {
    return line;
  }

  public Place place() {
    return file.line(line);
  }

  public boolean isEmpty(int column) {
    return start(column) == end(column);
  }

  public String text(int column) {
    return new String(chars, start(column), end(column) - start(column));
  }

  int size() {
    return size;
  }

  char[] chars() {
    return chars;
  }

  int start(int column) {
    return bounds[column];
  }

  int end(int column) {
    return bounds[column + 1];
  }

  boolean hasContent() {
    return bounds[size] > 0;
  }

  boolean isReadable() {
    return readable;
  }

  void clear(int line) {
    this.line = line;
    size = 0;
    readable = true;
  }

  /** Copies a field, without the white space around it. */
  void add(char[] source, int from, int to) {
    while (from < to && isSpace(source[from])) {
      from++;
    }
    while (from < to && isSpace(source[to - 1])) {
      to--;
    }
    int end = bounds[size];
    if (end + to - from > chars.length) {
      chars = Arrays.copyOf(chars, 2 * (end + to - from));
    }
    if (size + 1 == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    for (int i = from; i < to; i++) {
      char c = source[i];
      if (c == TextFile.NOT_TEXT) {
        readable = false;
      }
      chars[end++] = c;
    }
    bounds[++size] = end;
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }
}
