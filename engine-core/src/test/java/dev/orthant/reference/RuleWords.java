package dev.orthant.reference;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites generated rules with patterns, and without the engine's binder. That is possible for
 * measures, whose names the generators use in no other dimension.
 */
final class RuleWords {
  private static final Pattern BARE_MEASURE = Pattern.compile("\\{[^}]*}|(?<!:)'([mnk])\\w+'");
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|'[^']*'|[\\w.]*\\(|[\\[\\])]");

  /** What follows this is a cube or a dimension, and dimension M0 is not element m0. */
  private static final String DATABASE = "(\"\", ";

  private RuleWords() {}

  /** Names the dimension of each measure, so that no later element can be taken for it. */
  static String qualified(String rule) {
    return BARE_MEASURE
        .matcher(rule)
        .replaceAll(
            found ->
                found.group(1) == null
                    ? found.group()
                    : "'%s%s':%s"
                        .formatted(
                            ModelGenerator.MEASURES, "mnk".indexOf(found.group(1)), found.group()));
  }

  /**
   * Renames a measure in names, and in the strings that a cube reference or PALO function takes.
   */
  static String renamed(String rule, String from, String to) {
    Deque<String> open = new ArrayDeque<>();
    StringBuilder text = new StringBuilder();
    Matcher tokens = TOKEN.matcher(rule);
    while (tokens.find()) {
      String token = tokens.group();
      if (token.endsWith("(") || token.equals("[")) {
        open.push(token);
      } else if (token.equals(")") || token.equals("]")) {
        open.pop();
      } else if (token.equals("'" + from + "'")) {
        token = "'" + to + "'";
      } else if (token.equalsIgnoreCase('"' + from + '"')
          && takesAddresses(open.peek())
          && !rule.startsWith(DATABASE, tokens.start() - DATABASE.length())) {
        token = '"' + to + '"';
      }
      tokens.appendReplacement(text, Matcher.quoteReplacement(token));
    }
    return tokens.appendTail(text).toString();
  }

  /** Whether a rule has this name anywhere in quotes, for whichever dimension. */
  static boolean spells(String rule, String name) {
    String text = rule.replace('"', '\'').toLowerCase(Locale.ROOT);
    return text.contains("'" + name.toLowerCase(Locale.ROOT) + "'");
  }

  private static boolean takesAddresses(String opening) {
    return opening != null && (opening.equals("[") || opening.startsWith("PALO."));
  }
}
