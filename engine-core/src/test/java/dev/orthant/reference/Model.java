package dev.orthant.reference;

import static java.util.stream.Collectors.joining;

import dev.orthant.model.Attribute;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.ElementType;
import dev.orthant.model.Hierarchy;
import dev.orthant.model.Schema;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** All that the engine and the reference are given: cells to load, rules, and later writes. */
record Model(
    Schema schema,
    List<Map.Entry<Cell, Value>> cells,
    List<RuleText> rules,
    List<List<Write>> transactions) {
  record RuleText(CubeSchema cube, String text) {}

  private static final int CELLS_SHOWN = 40;

  /** Returns the cubes, without those of attributes. */
  List<CubeSchema> cubes() {
    return schema.cubes().stream().filter(cube -> cube.attributesOf().isEmpty()).toList();
  }

  Model withCells(List<Map.Entry<Cell, Value>> cells) {
    return new Model(schema, cells, rules, transactions);
  }

  Model withRules(List<RuleText> rules) {
    return new Model(schema, cells, rules, transactions);
  }

  Model withTransactions(List<List<Write>> transactions) {
    return new Model(schema, cells, rules, transactions);
  }

  @Override
  public String toString() {
    StringJoiner lines = new StringJoiner("\n");
    for (Dimension dimension : schema.dimensions()) {
      if (cubes().stream().anyMatch(cube -> cube.dimensions().contains(dimension))) {
        describe(dimension, lines);
      }
    }
    cubes().forEach(cube -> describe(cube, lines));
    transactions.forEach(writes -> lines.add("transaction " + writes));
    return lines.toString();
  }

  private void describe(Dimension dimension, StringJoiner lines) {
    List<Integer> ids = IntStream.range(0, dimension.size()).mapToObj(dimension::at).toList();
    lines.add(
        "dimension "
            + dimension
            + ": "
            + ids.stream().map(id -> element(dimension, id)).collect(joining(" ")));
    for (Attribute attribute : dimension.attributes()) {
      String use = "\"#_%s\", \"%s\"".formatted(dimension, attribute.name());
      if (rules.stream().anyMatch(rule -> rule.text.contains(use))) {
        lines.add(
            "  "
                + attribute.name()
                + ": "
                + ids.stream()
                    .map(id -> dimension.elementName(id) + "=" + attribute.value(id))
                    .collect(joining(" ")));
      }
    }
  }

  private static String element(Dimension dimension, int id) {
    String name = dimension.elementName(id);
    if (dimension.type(id) != ElementType.CONSOLIDATED) {
      return dimension.type(id) == ElementType.STRING ? name + "(text)" : name;
    }
    Hierarchy hierarchy = dimension.hierarchy();
    StringJoiner children = new StringJoiner(",", name + "(", ")");
    for (int n = 0; n < hierarchy.childCount(id); n++) {
      double weight = hierarchy.childWeight(id, n);
      children.add(
          (weight == 1 ? "" : Value.of(weight) + "*")
              + dimension.elementName(hierarchy.child(id, n)));
    }
    return children.toString();
  }

  private void describe(CubeSchema cube, StringJoiner lines) {
    lines.add("cube " + cube + " " + cube.dimensions());
    rules.stream()
        .filter(rule -> rule.cube.equals(cube))
        .forEach(rule -> lines.add("  " + rule.text));
    List<String> stored =
        cells.stream()
            .filter(entry -> entry.getKey().cube().equals(cube))
            .map(entry -> String.join(",", entry.getKey().names()) + "=" + entry.getValue())
            .sorted()
            .toList();
    lines.add(
        "  %d cells: %s%s"
            .formatted(
                stored.size(),
                stored.stream().limit(CELLS_SHOWN).collect(joining(" ")),
                stored.size() > CELLS_SHOWN ? " ..." : ""));
  }
}
