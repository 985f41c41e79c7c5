package dev.orthant.reference;

import dev.orthant.Query;
import dev.orthant.Selection;
import dev.orthant.Snapshot;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The grid that a query asks for. A tuple has an element's name for each nested dimension. */
record Layout(CubeSchema cube, List<Elements> where, List<Elements> rows, List<Elements> columns) {
  /** Some elements of one dimension. */
  record Elements(Dimension dimension, List<String> names) {
    Selection selection() {
      return Selection.of(dimension.name(), names);
    }

    @Override
    public String toString() {
      return dimension + "=" + String.join(",", names);
    }
  }

  Query query(Snapshot engine) {
    Query query = engine.query(cube.name());
    for (Elements elements : rows) {
      query = query.rows(elements.selection());
    }
    for (Elements elements : columns) {
      query = query.columns(elements.selection());
    }
    for (Elements elements : where) {
      query = query.where(elements.selection());
    }
    return query;
  }

  /** Returns what is nested on the rows: a {@code where} of several elements goes outside. */
  List<Elements> rowLevels() {
    return Stream.concat(where.stream().filter(each -> each.names.size() > 1), rows.stream())
        .toList();
  }

  List<List<String>> rowTuples() {
    return crossProduct(rowLevels());
  }

  List<List<String>> columnTuples() {
    return crossProduct(columns);
  }

  Cell cell(List<String> row, List<String> column) {
    int[] address =
        cube.dimensions().stream().mapToInt(each -> each.hierarchy().roots().getInt(0)).toArray();
    place(where, where.stream().map(each -> each.names.get(0)).toList(), address);
    place(rowLevels(), row, address);
    place(columns, column, address);
    return Cell.at(cube, address);
  }

  private void place(List<Elements> levels, List<String> tuple, int[] address) {
    for (int level = 0; level < levels.size(); level++) {
      Dimension dimension = levels.get(level).dimension;
      address[cube.dimensions().indexOf(dimension)] = dimension.id(tuple.get(level));
    }
  }

  private static List<List<String>> crossProduct(List<Elements> levels) {
    List<List<String>> tuples = List.of(List.of());
    for (Elements level : levels) {
      List<List<String>> longer = new ArrayList<>();
      for (List<String> tuple : tuples) {
        level.names.forEach(
            name -> longer.add(Stream.concat(tuple.stream(), Stream.of(name)).toList()));
      }
      tuples = longer;
    }
    return tuples;
  }

  @Override
  public String toString() {
    return "%s where %s rows %s columns %s".formatted(cube, where, rows, columns);
  }
}
