package dev.orthant.reference;

import dev.orthant.model.Dimension;
import dev.orthant.model.ElementType;
import java.util.List;

/**
 * A generated dimension.
 *
 * @param prefix begins the name of each element; twin dimensions share it, and so their names
 * @param ranked the elements, each after all those beneath it
 */
record RankedDimension(Dimension dimension, String prefix, List<String> ranked) {
  /** The dimension whose order is its ranking, so that an earlier period is a lower one. */
  static final String TIME = "T";

  String name() {
    return dimension.name();
  }

  boolean isTime() {
    return name().equals(TIME);
  }

  boolean isTwinOf(RankedDimension other) {
    return prefix.equals(other.prefix) && !equals(other);
  }

  boolean isText(String element) {
    return dimension.type(dimension.id(element)) == ElementType.STRING;
  }

  List<String> ofType(ElementType type) {
    return ranked.stream()
        .filter(element -> dimension.type(dimension.id(element)) == type)
        .toList();
  }

  List<String> numeric() {
    return ranked.stream().filter(element -> !isText(element)).toList();
  }
}
