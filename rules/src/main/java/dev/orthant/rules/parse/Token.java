package dev.orthant.rules.parse;

/**
 * The smallest piece of a rule.
 *
 * @param text the token as written or, for a name or string, what stands between its quotes
 */
record Token(Kind kind, String text, Span span) {
  enum Kind {
    /** In single quotes. */
    NAME,
    /** In double quotes. */
    STRING,
    NUMBER,
    /** A function, a scope, {@code NULL} or {@code offset}. */
    WORD,
    /** An operator or a punctuation mark. */
    SYMBOL,
    END
  }

  boolean is(String symbol) {
    return kind == Kind.SYMBOL && text.equals(symbol);
  }

  /** Whether this is the given word, in any case. */
  boolean isWord(String word) {
    return kind == Kind.WORD && text.equalsIgnoreCase(word);
  }

  Name asName() {
    return new Name(text, span);
  }
}
