package dev.orthant.cli.format;

import dev.orthant.rules.Value;

/**
 * Lays out one column of a table's cells, with the decimal points beneath each other. It is shown
 * every cell through {@link #notice}, and then every cell through {@link #measure}.
 */
final class ValueColumn {
  private boolean hasFractions;
  private boolean hasText;
  private boolean hasNumbers;
  private int widestBeforePoint;
  private int widestFromPoint;
  private int widestText;

  void notice(Value value) {
    if (value instanceof Value.Numeric number) {
      hasNumbers = true;
      hasFractions |= !Numbers.isWhole(number.value());
    }
    hasText |= value instanceof Value.Text;
  }

  void measure(Value value) {
    String text = spell(value);
    if (value instanceof Value.Numeric) {
      widestBeforePoint = Math.max(widestBeforePoint, text.length() - fromPoint(text));
      widestFromPoint = Math.max(widestFromPoint, fromPoint(text));
    } else {
      makeRoomFor(text);
    }
  }

  void makeRoomFor(String text) {
    widestText = Math.max(widestText, TerminalText.width(text));
  }

  int width() {
    return Math.max(widestText, widestBeforePoint + widestFromPoint);
  }

  boolean isLeftAligned() {
    return hasText && !hasNumbers;
  }

  /** Returns a cell's text, which for a number is padded so that right alignment suits it. */
  String text(Value value) {
    String text = spell(value);
    return value instanceof Value.Numeric
        ? text + " ".repeat(widestFromPoint - fromPoint(text))
        : text;
  }

  private String spell(Value value) {
    if (value instanceof Value.Numeric number) {
      return Numbers.readable(number.value(), hasFractions);
    }
    if (value instanceof Value.Text text) {
      return TerminalText.printable(text.value());
    }
    return value.isError() ? Format.ERROR : "";
  }

  private static int fromPoint(String number) {
    int point = number.indexOf('.');
    return point < 0 ? 0 : number.length() - point;
  }
}
