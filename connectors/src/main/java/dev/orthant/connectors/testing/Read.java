package dev.orthant.connectors.testing;

import dev.orthant.CellSet;
import dev.orthant.Database;
import dev.orthant.Query;
import dev.orthant.Selection;
import dev.orthant.connectors.json.Json;
import dev.orthant.connectors.text.Place;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementSet;
import dev.orthant.model.OrthantException;
import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads an area, in which every cell must be as expected or else null.
 *
 * @param area the elements of each dimension, where empty stands for all
 */
record Read(String cube, List<Optional<List<String>>> area, List<Expectation> expected, Place place)
    implements Action {

  static Read parse(Json read, List<Json> expect) {
    read.allowing("cube", "area");
    return new Read(
        read.get("cube").text(),
        read.get("area").list().stream().map(Read::elements).toList(),
        expect.stream().map(Expectation::parse).toList(),
        read.place());
  }

  private static Optional<List<String>> elements(Json entry) {
    if (entry.isText() && entry.text().equals("*")) {
      return Optional.empty();
    }
    if (!entry.isList() || entry.list().isEmpty()) {
      throw entry.mustBe("a list of element names or \"*\"");
    }
    return Optional.of(entry.texts());
  }

  @Override
  public List<Mismatch> perform(Database db) {
    CubeSchema schema = db.schema().cube(cube);
    List<Selection> selections = selections(schema);
    Query query = db.query(cube);
    for (Selection selection : selections) {
      query = query.rows(selection);
    }
    CellSet cells = query.run();
    Map<List<String>, Value> actual = new LinkedHashMap<>();
    cells.forEach(
        (row, column, number) -> actual.put(cells.address(row, column), cells.value(row, column)));
    Area read =
        Area.of(
            schema.axes(),
            axis -> ElementSet.of(selections.get(axis).resolve(schema.dimension(axis))));
    return compare(schema, read, actual);
  }

  private List<Selection> selections(CubeSchema schema) {
    if (area.size() != schema.axes()) {
      throw new OrthantException(
          OrthantException.Code.INVALID_QUERY,
          "the area needs an entry for each of %s, but has %s"
              .formatted(schema.dimensions(), area.size()));
    }
    List<Selection> selections = new ArrayList<>();
    for (int axis = 0; axis < schema.axes(); axis++) {
      String dimension = schema.dimension(axis).name();
      selections.add(
          area.get(axis)
              .map(names -> Selection.of(dimension, names))
              .orElse(Selection.all(dimension)));
    }
    return selections;
  }

  private List<Mismatch> compare(CubeSchema schema, Area read, Map<List<String>, Value> actual) {
    List<Mismatch> mismatches = new ArrayList<>();
    Set<List<String>> listed = new HashSet<>();
    for (Expectation expectation : expected) {
      int[] address = schema.address(expectation.cell());
      List<String> cell =
          IntStream.range(0, address.length)
              .mapToObj(axis -> schema.dimension(axis).elementName(address[axis]))
              .toList();
      listed.add(cell);
      Value value = actual.getOrDefault(cell, Value.NULL);
      if (!read.contains(address)) {
        mismatches.add(
            new Mismatch(
                expectation.place(), schema.describe(address) + " is outside the area read"));
      } else if (!expectation.test().test(value)) {
        mismatches.add(
            differs(expectation.place(), schema, cell, expectation.description(), value));
      }
    }
    actual.forEach(
        (cell, value) -> {
          if (!listed.contains(cell)) {
            mismatches.add(differs(place, schema, cell, "null", value));
          }
        });
    return mismatches;
  }

  private static Mismatch differs(
      Place place, CubeSchema schema, List<String> cell, String expected, Value actual) {
    return new Mismatch(
        place,
        "%s: expected %s, actual %s"
            .formatted(
                schema.describe(schema.address(cell)), expected, Expectation.describe(actual)));
  }
}
