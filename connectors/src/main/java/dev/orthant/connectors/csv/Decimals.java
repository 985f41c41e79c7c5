package dev.orthant.connectors.csv;

import com.fasterxml.jackson.core.io.NumberInput;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/** Parses plain decimal numbers, such as {@code -12.5} and {@code 1e6}, correctly rounded. */
final class Decimals {
  /** Narrower than Java's own grammar, which takes {@code NaN}, {@code 0x1p3} and {@code 5d}. */
  private static final Pattern PLAIN =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

  /** Any integer of this many digits is an exact double. */
  private static final int EXACT_DIGITS = 15;

  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private Decimals() {}

  /** Returns the number, infinity if it is too large, or NaN if the text is no plain number. */
  static double parse(char[] chars, int from, int to) {
    boolean negative = from < to && chars[from] == '-';
    long mantissa = 0;
    int digits = 0;
    int point = -1;
    for (int i = negative ? from + 1 : from; i < to; i++) {
      char c = chars[i];
      if (c >= '0' && c <= '9') {
        mantissa = mantissa * 10 + (c - '0');
        digits++;
      } else if (c == '.' && point < 0) {
        point = i;
      } else {
        boolean plain = PLAIN.matcher(CharBuffer.wrap(chars, from, to - from)).matches();
        return plain ? parseInFull(chars, from, to) : Double.NaN;
      }
    }
    if (digits == 0) {
      return Double.NaN;
    }
    if (digits > EXACT_DIGITS) {
      return parseInFull(chars, from, to);
    }
    // Both operands are exact, so the one rounding of the division is the right one.
    double value = point < 0 ? (double) mantissa : mantissa / POWERS_OF_TEN[to - point - 1];
    return negative ? -value : value;
  }

  /** Jackson's parser gives the same result as the JDK's, in a fraction of the time. */
  private static double parseInFull(char[] chars, int from, int to) {
    return NumberInput.parseDouble(chars, from, to - from, /* useFastParser= */ true);
  }
}
