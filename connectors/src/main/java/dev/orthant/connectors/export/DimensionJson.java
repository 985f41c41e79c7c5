package dev.orthant.connectors.export;

import static dev.orthant.connectors.export.Literals.json;
import static dev.orthant.connectors.export.Literals.number;

import dev.orthant.model.Attribute;
import dev.orthant.model.Dimension;
import dev.orthant.model.Hierarchy;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * A dimension with its elements inline: CSV keeps neither attributes' types nor children's order.
 */
final class DimensionJson {
  private DimensionJson() {}

  static String of(Dimension dimension) {
    List<String> elements =
        IntStream.range(0, dimension.size())
            .mapToObj(position -> element(dimension, dimension.at(position)))
            .toList();
    return "{\"name\": %s, \"elements\": %s}"
        .formatted(json(dimension.name()), Literals.lines(elements, 2));
  }

  private static String element(Dimension dimension, int id) {
    return "{\"name\": "
        + json(dimension.elementName(id))
        + (dimension.strings().contains(id) ? ", \"type\": \"string\"" : "")
        + children(dimension, id)
        + attributes(dimension, id)
        + "}";
  }

  private static StringJoiner children(Dimension dimension, int id) {
    StringJoiner children = new StringJoiner(", ", ", \"children\": [", "]").setEmptyValue("");
    Hierarchy hierarchy = dimension.hierarchy();
    for (int index = 0; index < hierarchy.childCount(id); index++) {
      String child = dimension.elementName(hierarchy.child(id, index));
      children.add("[" + json(child) + ", " + number(hierarchy.childWeight(id, index)) + "]");
    }
    return children;
  }

  private static StringJoiner attributes(Dimension dimension, int id) {
    StringJoiner values = new StringJoiner(", ", ", \"attributes\": {", "}").setEmptyValue("");
    for (Attribute attribute : dimension.attributes()) {
      Object value = attribute.value(id);
      // The first element names every attribute, which fixes their order and keeps unused ones.
      if (value != null || dimension.position(id) == 0) {
        String literal =
            value instanceof Double amount ? number(amount) : json(value == null ? "" : "" + value);
        values.add(json(attribute.name()) + ": " + literal);
      }
    }
    return values;
  }
}
