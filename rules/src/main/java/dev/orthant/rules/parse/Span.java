package dev.orthant.rules.parse;

/** A stretch of a {@link SourceText}, from an index up to but not including another. */
public record Span(int start, int end) {
  /** Returns the span from the start of this one to the end of a later one. */
  Span through(Span last) {
    return new Span(start, last.end);
  }
}
