package dev.orthant.cli.format;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Locale;

/** Spells numbers, quickly enough for a million cells. */
final class Numbers {
  private static final double LARGE = 1e15;
  private static final double TINY = 1e-6;
  private static final int USUAL_DECIMALS = 2;

  /** A number below 1 gets more decimals until it has the four digits of this number. */
  private static final int FOUR_DIGITS = 1000;

  private Numbers() {}

  /** Returns the fewest digits that read back as this number, with no exponent. */
  static String full(double number) {
    if (isWhole(number) && Math.abs(number) < LARGE) {
      return Long.toString((long) number);
    }
    String shortest = NumberOutput.toString(number, /* useFastWriter= */ true);
    return shortest.indexOf('E') < 0
        ? shortest
        : new BigDecimal(shortest).stripTrailingZeros().toPlainString();
  }

  /** Returns a number with thousands separators: 1,234 or, with decimals, 1,234.50 and 0.3125. */
  static String readable(double number, boolean withDecimals) {
    double size = Math.abs(number);
    if (size >= LARGE || (size < TINY && size > 0)) {
      return String.format(Locale.ROOT, "%.3e", number);
    }
    int decimals = withDecimals ? USUAL_DECIMALS : 0;
    long scale = withDecimals ? 100 : 1;
    for (; withDecimals && size > 0 && size < 1 && size * scale < FOUR_DIGITS; scale *= 10) {
      decimals++;
    }
    // A half such as 2.675 is stored as a little less, but people expect it to round up.
    double slack = Math.min(0.01, 4 * Math.ulp(size) * scale);
    // Scaling the fraction alone keeps the digits of large numbers exact.
    long whole = (long) size;
    long digits = whole * scale + Math.round((size - whole) * scale + slack);
    for (; decimals > USUAL_DECIMALS && digits % 10 == 0; digits /= 10) {
      decimals--;
    }
    StringBuilder reversed = new StringBuilder();
    for (int place = -decimals; place <= 0 || digits > 0; place++, digits /= 10) {
      if (place >= 0 && place % 3 == 0 && place > -decimals) {
        reversed.append(place == 0 ? '.' : ',');
      }
      reversed.append((char) ('0' + digits % 10));
    }
    return reversed.append(number < 0 ? "-" : "").reverse().toString();
  }

  static boolean isWhole(double number) {
    return number == Math.rint(number);
  }
}
