package dev.orthant.reference;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.Schema;
import java.util.List;
import java.util.function.UnaryOperator;

/** What the reference takes a database to hold between two commits. Nothing in it is changed. */
record State(Schema schema, List<Model.RuleText> rules, StoredCells stored) {
  Model model() {
    return new Model(schema, List.of(), rules, List.of());
  }

  State withRules(List<Model.RuleText> others) {
    return new State(schema, List.copyOf(others), stored);
  }

  /** Builds the schema from scratch, with another version of one dimension. */
  Schema schemaWith(Dimension edited) {
    Schema other = Schema.EMPTY;
    for (Dimension dimension : schema.dimensions()) {
      other = other.withDimension(dimension.name().equals(edited.name()) ? edited : dimension);
    }
    for (CubeSchema cube : model().cubes()) {
      other = other.withCube(cube.name(), cube.dimensions().stream().map(Dimension::name).toList());
    }
    return other;
  }

  List<Model.RuleText> rulesFor(Schema other, UnaryOperator<String> rewrite) {
    return rules.stream()
        .map(rule -> new Model.RuleText(other.cube(rule.cube().name()), rewrite.apply(rule.text())))
        .toList();
  }
}
