package dev.orthant.connectors.csv;

import java.util.regex.Pattern;

/** What a spreadsheet makes of a CSV field. */
public final class Spreadsheets {
  private static final Pattern FORMULA = Pattern.compile("[=@\\t\\r]|[+-](?![\\d.,]*%?\\z)");

  private Spreadsheets() {}

  /** Whether it would run the text. It leaves text like {@code -5} or {@code +10%} alone. */
  public static boolean isFormula(String text) {
    return FORMULA.matcher(text).lookingAt();
  }
}
