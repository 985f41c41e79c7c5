package dev.orthant.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.CellSet;
import dev.orthant.Query;
import dev.orthant.Snapshot;
import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A query of an area. Its cells are checked, and which rows and columns it returns. */
record Report(Layout layout, RowFilter filter) implements Probe {
  Query query(Snapshot engine) {
    return filter.applyTo(layout.query(engine));
  }

  @Override
  public List<Cell> check(Snapshot engine, Reference reference) {
    // Which rows are kept is known only if all their cells are.
    Report report = isDecidable(reference) ? this : new Report(layout, RowFilter.plain(true));
    CellSet result = report.query(engine).run();
    List<Cell> cells = report.checkCells(result, reference);
    report.checkRows(result, reference);
    report.checkColumns(result, reference);
    checkVisitor(result);
    return cells;
  }

  private boolean isDecidable(Reference reference) {
    List<List<String>> columns = layout.columnTuples();
    return layout.rowTuples().stream()
        .noneMatch(
            row ->
                filter.isUndecidableFor(key(row, reference).estimate())
                    || columns.stream()
                        .anyMatch(
                            column ->
                                reference.at(layout.cell(row, column)).estimate().isUndecidable()));
  }

  private List<Cell> checkCells(CellSet result, Reference reference) {
    List<Cell> cells = new ArrayList<>();
    List<List<String>> rows = tuples(result.rows());
    List<List<String>> columns = tuples(result.columns());
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < columns.size(); column++) {
        Cell cell = layout.cell(rows.get(row), columns.get(column));
        if (!result.address(row, column).equals(cell.names())) {
          throw new AssertionError(cell + " is given the address " + result.address(row, column));
        }
        Probe.checkCell(cell, result.value(row, column), reference);
        cells.add(cell);
      }
    }
    return cells;
  }

  private void checkRows(CellSet result, Reference reference) {
    List<List<String>> columns = layout.columnTuples();
    List<List<String>> admitted =
        layout.rowTuples().stream()
            .filter(
                row ->
                    filter.includeEmpty()
                        || row.isEmpty()
                        || anyFilled(List.of(row), columns, reference))
            .filter(row -> filter.admits(key(row, reference).estimate()))
            .toList();
    List<List<String>> kept = filter.ranked(admitted, row -> key(row, reference).estimate());
    List<List<String>> expected = filter.page(kept);
    List<List<String>> actual = tuples(result.rows());
    if (filter.ranking() == RowFilter.Ranking.NONE) {
      checkMissingRows(actual, expected, reference);
      assertThat(actual).as("rows").isEqualTo(expected);
    } else {
      assertThat(actual).as("ranked rows").doesNotHaveDuplicates().hasSameSizeAs(expected);
      assertThat(admitted.containsAll(actual)).as("%s are among %s", actual, admitted).isTrue();
      checkRanks(actual, expected, reference);
    }
    assertThat(result.hasMoreRows())
        .as("hasMoreRows")
        .isEqualTo(kept.size() > (long) filter.offset() + filter.limit());
  }

  /** Names the cell that a row was left out with, which says more than two lists of rows. */
  private void checkMissingRows(
      List<List<String>> actual, List<List<String>> expected, Reference reference) {
    if (filter.equals(RowFilter.plain(false)) && !actual.equals(expected)) {
      for (List<String> row : expected.stream().filter(each -> !actual.contains(each)).toList()) {
        layout
            .columnTuples()
            .forEach(column -> Probe.checkCell(layout.cell(row, column), Value.NULL, reference));
      }
    }
  }

  /** Rows that tie may come in any order, so each rank is checked by its number. */
  private void checkRanks(
      List<List<String>> actual, List<List<String>> expected, Reference reference) {
    for (int rank = 0; rank < actual.size(); rank++) {
      Expected given = key(actual.get(rank), reference);
      Expected wanted = key(expected.get(rank), reference);
      assertThat(Math.abs(given.estimate().number() - wanted.estimate().number()))
          .as(
              "row %s is %s with %s, and should be %s with %s",
              rank, actual.get(rank), given, expected.get(rank), wanted)
          .isLessThanOrEqualTo(given.tolerance() + wanted.tolerance());
    }
  }

  /** A nested column that is filled only in rows that were not kept may be there or not. */
  private void checkColumns(CellSet result, Reference reference) {
    List<List<String>> actual = tuples(result.columns());
    List<List<String>> keptRows = tuples(result.rows());
    List<List<String>> allRows = layout.rowTuples();
    boolean keepsAll = filter.includeEmpty() || layout.columns().size() <= 1;
    List<List<String>> expected =
        layout.columnTuples().stream()
            .filter(
                column ->
                    keepsAll
                        || anyFilled(
                            actual.contains(column) ? allRows : keptRows,
                            List.of(column),
                            reference))
            .toList();
    assertThat(actual).as("columns").isEqualTo(expected);
  }

  private static void checkVisitor(CellSet result) {
    record Visit(int row, int column, double number) {}
    List<Visit> expected = new ArrayList<>();
    for (int row = 0; row < result.rows().size(); row++) {
      for (int column = 0; column < result.columns().size(); column++) {
        if (!result.value(row, column).isNull()) {
          expected.add(new Visit(row, column, result.value(row, column).encoded()));
        }
      }
    }
    List<Visit> visits = new ArrayList<>();
    result.forEach((row, column, number) -> visits.add(new Visit(row, column, number)));
    assertThat(visits).as("visited cells").isEqualTo(expected).hasSize(result.filledCells());
  }

  private Expected key(List<String> row, Reference reference) {
    List<String> first = layout.columns().stream().map(level -> level.names().get(0)).toList();
    return reference.at(layout.cell(row, filter.column().isEmpty() ? first : filter.column()));
  }

  private boolean anyFilled(
      List<List<String>> rows, List<List<String>> columns, Reference reference) {
    return rows.stream()
        .anyMatch(
            row ->
                columns.stream()
                    .anyMatch(column -> !reference.at(layout.cell(row, column)).isNull()));
  }

  private static List<List<String>> tuples(CellSet.Axis axis) {
    return IntStream.range(0, axis.size()).mapToObj(axis::names).toList();
  }

  @Override
  public String toString() {
    return "query " + layout + filter;
  }
}
