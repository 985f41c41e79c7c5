package dev.orthant.reference;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.model.ElementType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Generates a ragged, weighted hierarchy with many parents. For the prefix {@code a}, leaves are
 * {@code a0, a1, ...}, parents {@code aP0, ...}, string elements {@code aS0, ...}, and the top, if
 * there is one, {@code aAll}.
 */
final class DimensionGenerator {
  /** A number that some elements have. */
  static final String AMOUNT = "amount";

  /** 1 or 2, for every element. */
  static final String LAG = "lag";

  /** The size of a dimension, known before it is built so that attributes can name its leaves. */
  record Shape(String name, String prefix, int leaves, int parents, int strings) {}

  private final Dice dice;
  private final Shape shape;
  private final DimensionBuilder builder;
  private final boolean weighted;
  private final List<String> ranked = new ArrayList<>();
  private final List<String> numeric = new ArrayList<>();
  private final List<String> roots = new ArrayList<>();

  DimensionGenerator(Dice dice, Shape shape) {
    this.dice = dice;
    this.shape = shape;
    this.builder = Dimension.builder(shape.name);
    this.weighted = dice.chance(0.45);
  }

  /** Returns the name of the attribute whose values are leaves of another dimension. */
  static String linkTo(String dimension) {
    return "to" + dimension;
  }

  RankedDimension generate(List<Shape> linked) {
    addElements();
    boolean keepOrder = shape.name.equals(RankedDimension.TIME) || dice.chance(0.4);
    for (String element : keepOrder ? ranked : dice.shuffled(ranked)) {
      if (numeric.contains(element)) {
        builder.element(element);
      } else {
        builder.stringElement(element);
      }
    }
    addAttributes(linked);
    return new RankedDimension(builder.build(), shape.prefix, List.copyOf(ranked));
  }

  private void addElements() {
    List<ElementType> kinds =
        new ArrayList<>(Collections.nCopies(shape.leaves - 1, ElementType.NUMERIC));
    kinds.addAll(Collections.nCopies(shape.strings, ElementType.STRING));
    kinds.addAll(Collections.nCopies(shape.parents, ElementType.CONSOLIDATED));
    addNumeric(shape.prefix + 0);
    int leaves = 1;
    int parents = 0;
    int strings = 0;
    for (ElementType kind : dice.chance(0.5) ? dice.shuffled(kinds) : kinds) {
      switch (kind) {
        case NUMERIC -> addNumeric(shape.prefix + leaves++);
        case STRING -> ranked.add(shape.prefix + "S" + strings++);
        case CONSOLIDATED ->
            addParent(
                shape.prefix + "P" + parents++, dice.some(numeric, Math.max(4, shape.leaves / 2)));
      }
    }
    if (dice.chance(0.75)) {
      addParent(shape.prefix + "All", List.copyOf(roots));
    }
  }

  private void addNumeric(String element) {
    ranked.add(element);
    numeric.add(element);
    roots.add(element);
  }

  private void addParent(String parent, List<String> children) {
    for (String child : children) {
      builder.child(
          parent,
          child,
          weighted ? dice.oneOf(1.0, 1.0, 1.0, -1.0, -1.0, 2.0, 0.0, 0.5, -0.25, 0.1) : 1);
    }
    roots.removeAll(children);
    addNumeric(parent);
  }

  /** The first element has every attribute, since an attribute exists only where one has it. */
  private void addAttributes(List<Shape> linked) {
    double brokenLinks = dice.chance(0.15) ? 0.2 : 0;
    for (String element : ranked) {
      boolean first = element.equals(ranked.get(0));
      builder.attribute(element, LAG, dice.between(1, 2));
      if (first || dice.chance(0.75)) {
        builder.attribute(element, AMOUNT, dice.oneOf(1.0, 2.0, 3.0, -2.0, 0.5, 1.25));
      }
      for (Shape target : linked) {
        String leaf = target.prefix + dice.between(0, target.leaves - 1);
        builder.attribute(
            element,
            linkTo(target.name),
            !first && dice.chance(brokenLinks) ? dice.oneOf("", "nowhere") : leaf);
      }
    }
  }
}
