package dev.orthant.rules;

/** Phrases that refusals and error values share. */
public final class Wording {
  private static final int MAX_QUOTED_CHARACTERS = 60;

  private Wording() {}

  /** Returns a phrase such as {@code the number 5} or {@code the text "Jan"}. */
  public static String describe(Value value) {
    if (value instanceof Value.Text text) {
      return "the text \"" + abbreviate(text.value()) + '"';
    }
    return value instanceof Value.Numeric ? "the number " + value : value.toString();
  }

  /** Returns what to ask for: {@code a number}, {@code text} or {@code a value}. */
  public static String describe(Type type) {
    return switch (type) {
      case NUMBER -> "a number";
      case TEXT -> "text";
      case ANY -> "a value";
    };
  }

  /** Returns a name in single quotes, cut short if it would swamp a message. */
  public static String quote(String name) {
    return "'" + abbreviate(name) + "'";
  }

  /** Returns {@code 1 argument} or {@code 2 arguments}. */
  public static String count(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Returns the sentence that follows a message about a misspelled name. */
  static String didYouMean(String name) {
    return ". Did you mean '" + name + "'?";
  }

  private static String abbreviate(String text) {
    return text.codePointCount(0, text.length()) <= MAX_QUOTED_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_CHARACTERS)) + "...";
  }
}
