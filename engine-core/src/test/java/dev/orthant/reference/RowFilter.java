package dev.orthant.reference;

import dev.orthant.Query;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * Which rows of a {@link Layout} a query keeps.
 *
 * @param column the column that {@code above} and {@code ranking} look at; none for the first
 * @param above the number that a kept row exceeds, or negative infinity for no such test
 * @param count how many rows {@code ranking} keeps
 */
record RowFilter(
    boolean includeEmpty,
    List<String> column,
    double above,
    Ranking ranking,
    int count,
    int offset,
    int limit) {
  enum Ranking {
    NONE,
    TOP,
    BOTTOM
  }

  static final double NO_TEST = Double.NEGATIVE_INFINITY;
  static final int NO_LIMIT = Integer.MAX_VALUE;

  static RowFilter plain(boolean includeEmpty) {
    return new RowFilter(includeEmpty, List.of(), NO_TEST, Ranking.NONE, 0, 0, NO_LIMIT);
  }

  Query applyTo(Query layout) {
    String[] names = column.toArray(String[]::new);
    Query query = includeEmpty ? layout.includeEmpty() : layout;
    if (above != NO_TEST) {
      query = query.having(number -> number > above, names);
    }
    query =
        switch (ranking) {
          case NONE -> query;
          case TOP -> query.top(count, names);
          case BOTTOM -> query.bottom(count, names);
        };
    return limit == NO_LIMIT ? query : query.page(offset, limit);
  }

  /** Whether a row with this cell in {@link #column} may be kept. */
  boolean admits(Estimate key) {
    return (above == NO_TEST && ranking == Ranking.NONE)
        || (key.isNumber() && key.number() > above);
  }

  boolean isUndecidableFor(Estimate key) {
    return above != NO_TEST && key.mayTieWith(Estimate.exact(above));
  }

  /** Returns the admitted rows that are kept, in order, before paging. */
  <T> List<T> ranked(List<T> rows, Function<T, Estimate> key) {
    if (ranking == Ranking.NONE) {
      return rows;
    }
    Comparator<T> ascending = Comparator.comparingDouble(row -> key.apply(row).number());
    return rows.stream()
        .sorted(ranking == Ranking.TOP ? ascending.reversed() : ascending)
        .limit(count)
        .toList();
  }

  <T> List<T> page(List<T> rows) {
    return rows.stream().skip(offset).limit(limit).toList();
  }

  @Override
  public String toString() {
    return String.join(
        "",
        includeEmpty ? " includeEmpty" : "",
        above == NO_TEST ? "" : " having " + column + " > " + above,
        ranking == Ranking.NONE ? "" : " " + ranking + " " + count + " by " + column,
        limit == NO_LIMIT ? "" : " page(" + offset + ", " + limit + ")");
  }
}
