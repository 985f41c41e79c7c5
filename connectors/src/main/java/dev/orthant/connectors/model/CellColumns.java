package dev.orthant.connectors.model;

import dev.orthant.connectors.csv.CsvFile;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.Names;
import dev.orthant.model.OrthantException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the columns of a cells file mean.
 *
 * @param keys the columns that name an element
 * @param values the columns that hold a cell: one in the long form, any number in the wide form
 * @param wideAxis the axis whose elements head the value columns, or {@link #NONE} in the long form
 */
record CellColumns(List<Key> keys, List<Values> values, int wideAxis) {
  static final int NONE = -1;

  private static final String VALUE = "value";

  record Key(int column, int axis) {}

  /** A column of cells, whose {@code element} on the wide axis is {@link #NONE} without one. */
  record Values(int column, String name, int element) {}

  static CellColumns of(CsvFile csv, CubeSchema cube) {
    List<Dimension> missing = new ArrayList<>(cube.dimensions());
    List<Key> keys = new ArrayList<>();
    List<Values> others = new ArrayList<>();
    for (int column = 0; column < csv.header().size(); column++) {
      String name = csv.header().get(column);
      int axis = cube.findAxis(name);
      if (axis >= 0 && missing.remove(cube.dimension(axis))) {
        keys.add(new Key(column, axis));
      } else if (!name.isEmpty()) {
        others.add(new Values(column, name, NONE));
      }
    }
    if (missing.isEmpty()) {
      return new CellColumns(keys, longForm(csv, cube, others), NONE);
    }
    Dimension wide = missing.get(0);
    if (missing.size() > 1 || others.stream().allMatch(other -> wide.find(other.name()) < 0)) {
      throw missingColumn(csv, cube, missing, others);
    }
    return new CellColumns(keys, wideForm(csv, wide, others), cube.axis(wide.name()));
  }

  private static List<Values> longForm(CsvFile csv, CubeSchema cube, List<Values> others) {
    if (others.isEmpty()) {
      throw csv.headerPlace().refuse("there is no column '" + VALUE + "'");
    }
    for (Values other : others) {
      if (!other.name().equalsIgnoreCase(VALUE) && cube.findAxis(other.name()) < 0) {
        throw csv.headerPlace().refuse("unknown column '" + other.name() + "'; " + forms(cube));
      }
    }
    for (int i = 0; i < others.size(); i++) {
      if (i > 0 || !others.get(i).name().equalsIgnoreCase(VALUE)) {
        throw repeatedColumn(csv, others.get(i));
      }
    }
    return others;
  }

  private static List<Values> wideForm(CsvFile csv, Dimension wide, List<Values> others) {
    List<Values> values = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    for (Values other : others) {
      int element = csv.headerPlace().get(() -> wide.id(other.name()));
      if (!seen.add(element)) {
        throw repeatedColumn(csv, other);
      }
      values.add(new Values(other.column(), other.name(), element));
    }
    return values;
  }

  private static OrthantException missingColumn(
      CsvFile csv, CubeSchema cube, List<Dimension> missing, List<Values> others) {
    List<String> names = missing.stream().map(Dimension::name).toList();
    for (Values other : others) {
      if (Names.closest(other.name(), names).isPresent()) {
        return csv.headerPlace().locate(Names.unknown("unknown column", other.name(), names));
      }
    }
    return csv.headerPlace()
        .refuse(
            "the first row has no column for %s, but %s; %s"
                .formatted(String.join(" or ", names), csv.header(), forms(cube)));
  }

  private static OrthantException repeatedColumn(CsvFile csv, Values column) {
    return csv.headerPlace().refuse("there are two columns named '" + column.name() + "'");
  }

  private static String forms(CubeSchema cube) {
    return "cube %s needs the columns %s and 'value', or one dimension's elements as columns"
        .formatted(cube, cube.dimensions());
  }
}
