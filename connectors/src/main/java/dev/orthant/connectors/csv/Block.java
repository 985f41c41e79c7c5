package dev.orthant.connectors.csv;

import java.io.CharArrayReader;
import java.io.Reader;

/** Some whole rows of a file, as text. A worker has one, which {@link BlockCutter} refills. */
final class Block {
  char[] chars = new char[0];
  int length;
  int firstLine;
  boolean hasQuotes;

  Reader reader() {
    return new CharArrayReader(chars, 0, length);
  }
}
