package dev.orthant.engine.report;

import dev.orthant.model.Area;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;

/**
 * Which cells a report shows, and where.
 *
 * @param area all cells that it may show
 * @param limit the most rows to return
 */
public record Layout(
    Area area,
    List<Level> rows,
    List<Level> columns,
    boolean includeEmpty,
    List<Filter> filters,
    Optional<Ranking> ranking,
    long offset,
    int limit) {
  /** Keeps the rows whose number in a column passes; the column is an index into each level. */
  public record Filter(List<Integer> column, DoublePredicate test) {}

  /** Keeps the rows with the largest or smallest numbers in a column. */
  public record Ranking(List<Integer> column, boolean largest, int count) {}
}
