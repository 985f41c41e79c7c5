package dev.orthant.rules.bind;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.Schema;
import dev.orthant.rules.Diagnostic.Code;
import dev.orthant.rules.RuleException;
import dev.orthant.rules.parse.Name;
import dev.orthant.rules.parse.SourceText;
import java.util.List;
import java.util.Set;

/**
 * Finds what a name stands for, or refuses it with a suggestion.
 *
 * @param own the cube that the rule belongs to
 */
record Resolver(SourceText source, CubeSchema own, Schema schema, Mentions mentions) {
  /** Returns the named cube. The empty name is the rule's own. */
  CubeSchema cube(Name name) {
    return name.text().isEmpty()
        ? own
        : schema.findCube(name.text()).orElseThrow(() -> noCube(name));
  }

  int axis(CubeSchema cube, Name dimension) {
    int axis = cube.findAxis(dimension.text());
    if (axis < 0) {
      List<String> known = cube.dimensions().stream().map(Dimension::name).toList();
      throw source.unknown(
          Code.UNKNOWN_DIMENSION, "cube " + cube.name() + " has no dimension", dimension, known);
    }
    return axis;
  }

  /** Returns the axis of a dimension that no earlier item of the same address has claimed. */
  int freeAxis(CubeSchema cube, Name dimension, Set<Integer> claimed) {
    int axis = axis(cube, dimension);
    if (claimed.contains(axis)) {
      throw source.refusal(
          Code.DUPLICATE_DIMENSION,
          dimension.span(),
          "dimension " + cube.dimension(axis).name() + " is named twice");
    }
    return axis;
  }

  int element(Dimension dimension, Name element) {
    int id = dimension.find(element.text());
    if (id < 0) {
      throw source.unknown(
          Code.UNKNOWN_ELEMENT,
          "dimension " + dimension.name() + " has no element",
          element,
          dimension.elementNames());
    }
    mentions.element(element, Mention.Form.QUALIFIED, dimension, id);
    return id;
  }

  private RuleException noCube(Name name) {
    List<String> known = schema.cubes().stream().map(CubeSchema::name).toList();
    return source.unknown(Code.UNKNOWN_CUBE, "there is no cube", name, known);
  }
}
