package dev.orthant;

import java.util.List;

/**
 * What an edit of a dimension did to rules, and what it left for its author to look at.
 *
 * @param matches strings that equal the old name of a renamed element, and were not changed
 */
public record EditReport(List<Rewrite> rewrites, List<Match> matches) {
  public EditReport {
    rewrites = List.copyOf(rewrites);
    matches = List.copyOf(matches);
  }

  /** A rule whose text was changed so that it means what it did. Rules count from 0. */
  public record Rewrite(String cube, int rule, String before, String after) {}

  /** A string in a rule, an attribute or a text cell, with a description of that place. */
  public record Match(String text, String place) {}
}
