package dev.orthant.rules.function;

import dev.orthant.rules.Value;
import dev.orthant.rules.Wording;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Gregorian calendar in UTC, on seconds since 1970. */
final class Dates {
  private static final double SECONDS_PER_DAY = 86_400;

  // Both bounds are far beyond any calendar in use, and well within what java.time can hold.
  private static final double MAX_FIELD = 1e8;
  private static final double MAX_SECONDS = 1e16;

  /** Text up to this length is read as 0 rather than as a malformed date. */
  private static final int TOO_SHORT_FOR_A_DATE = 6;

  private static final Pattern MONTH_DAY_YEAR =
      Pattern.compile("(\\d{1,2})\\D(\\d{1,2})\\D(\\d{4}|\\d{2})");
  private static final String DEFAULT_PATTERN = "\\m-\\d-\\y";
  private static final List<String> MONTHS =
      List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");

  private Dates() {}

  /** Returns the start of a day, or NaN. A month or day out of range rolls over. */
  static double midnight(double year, double month, double day) {
    if (Math.abs(year) > MAX_FIELD || Math.abs(month) > MAX_FIELD || Math.abs(day) > MAX_FIELD) {
      return Double.NaN;
    }
    int months = 12 * (int) year + (int) month - 1;
    LocalDate first = LocalDate.of(Math.floorDiv(months, 12), Math.floorMod(months, 12) + 1, 1);
    return (double) (first.toEpochDay() + (int) day - 1) * SECONDS_PER_DAY;
  }

  /** Returns 1 for Sunday to 7 for Saturday, or NaN. */
  static double weekday(double seconds) {
    if (Math.abs(seconds) > MAX_SECONDS) {
      return Double.NaN;
    }
    long daysSinceSunday = (long) Math.floor(seconds / SECONDS_PER_DAY) + 4; // day 0 is a Thursday
    return Math.floorMod(daysSinceSunday, 7) + 1;
  }

  static Value parse(Arguments arguments) {
    String text = arguments.text(0);
    if (Texts.length(text) <= TOO_SHORT_FOR_A_DATE) {
      return arguments.result(0);
    }
    Matcher date = MONTH_DAY_YEAR.matcher(text);
    if (!date.matches()) {
      return arguments.error(
          "expected MM-DD-YY or MM-DD-YYYY, but got " + Wording.describe(arguments.value(0)));
    }
    int year = Integer.parseInt(date.group(3)) + (date.group(3).length() == 2 ? 2000 : 0);
    return arguments.result(
        midnight(year, Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2))));
  }

  /** Formats the first argument. A backslash that begins no field stands for itself. */
  static Value format(Arguments arguments, String patternOrEmpty) {
    double seconds = Math.floor(arguments.number(0));
    if (Math.abs(seconds) > MAX_SECONDS) {
      return arguments.error(arguments.value(0) + " is beyond the calendar");
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond((long) seconds, 0, ZoneOffset.UTC);
    String pattern = patternOrEmpty.isEmpty() ? DEFAULT_PATTERN : patternOrEmpty;
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < pattern.length()) {
      char next = pattern.charAt(at++);
      String field = next == '\\' && at < pattern.length() ? field(pattern.charAt(at), time) : null;
      if (field == null) {
        text.append(next);
      } else {
        text.append(field);
        at++;
      }
    }
    return arguments.result(text.toString());
  }

  private static @Nullable String field(char letter, LocalDateTime time) {
    return switch (letter) {
      case 'Y' -> Integer.toString(time.getYear());
      case 'y' -> twoDigits(Math.floorMod(time.getYear(), 100));
      case 'm' -> twoDigits(time.getMonthValue());
      case 'M' -> MONTHS.get(time.getMonthValue() - 1);
      case 'd' -> twoDigits(time.getDayOfMonth());
      case 'D' -> Integer.toString(time.getDayOfMonth());
      case 'h' -> twoDigits(time.getHour());
      case 'H' -> twoDigits((time.getHour() + 11) % 12 + 1);
      case 'i' -> twoDigits(time.getMinute());
      case 's' -> twoDigits(time.getSecond());
      case 'p' -> time.getHour() < 12 ? "AM" : "PM";
      default -> null;
    };
  }

  private static String twoDigits(int number) {
    return (number < 10 ? "0" : "") + number;
  }
}
