package dev.orthant.rules.parse;

import dev.orthant.rules.Wording;
import dev.orthant.rules.parse.Token.Kind;

/** The wording of syntax errors, with advice for the slips that authors often make. */
final class Slips {
  private Slips() {}

  static String strayCharacter(int character) {
    String advice =
        switch (character) {
          case '‘', '’', '‚', '`', '´' -> "Put a name in straight single quotes (')";
          case '“', '”', '„' -> "Put text in straight double quotes (\")";
          case '–', '—', '−' -> "Subtract with a plain hyphen (-)";
          case ';' -> "Separate arguments with ','; a rule needs nothing at its end";
          case '&' -> "Join text with '|', and conditions with AND(...)";
          case '^' -> "Raise to a power with POWER(x, y)";
          case '%' -> "Write a percentage as a fraction, and a remainder as MOD(x, y)";
          case '#' -> "A comment begins with //";
          default -> "";
        };
    return withAdvice("unexpected character " + show(character), advice);
  }

  /** Returns the message for a token that stands where a name belongs. */
  static String expectedName(Token found) {
    boolean misquoted = found.kind() != Kind.SYMBOL && found.kind() != Kind.END;
    String advice = misquoted ? "Put a name in single quotes: " + Wording.quote(found.text()) : "";
    return withAdvice(expected("a name", found), advice);
  }

  /** Returns the message for a token that follows a complete expression but cannot continue it. */
  static String afterExpression(String wanted, Token found) {
    String advice = "";
    if (found.is("=")) {
      advice = "Compare with '=='; if a new rule begins here, the one before is incomplete";
    } else if (found.is(",")) {
      advice = "A number has a decimal point and no grouping: 1234.5";
    } else if (found.isWord("AND") || found.isWord("OR")) {
      advice = "AND and OR are functions: AND(a, b)";
    }
    return withAdvice(expected(wanted, found), advice);
  }

  static String expected(String wanted, Token found) {
    String what =
        switch (found.kind()) {
          case NAME -> "the name " + Wording.quote(found.text());
          case STRING -> "text in double quotes";
          case NUMBER, WORD, SYMBOL -> Wording.quote(found.text());
          case END -> "the end of the text";
        };
    return "expected " + wanted + ", but found " + what;
  }

  private static String show(int character) {
    int type = Character.getType(character);
    boolean invisible =
        Character.isSpaceChar(character) || type == Character.CONTROL || type == Character.FORMAT;
    return invisible ? "U+%04X".formatted(character) : Wording.quote(Character.toString(character));
  }

  private static String withAdvice(String message, String advice) {
    return advice.isEmpty() ? message : message + ". " + advice;
  }
}
