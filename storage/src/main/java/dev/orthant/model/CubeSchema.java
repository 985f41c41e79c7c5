package dev.orthant.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cube's name and dimensions. A dimension's index in the cube is called its axis. */
public final class CubeSchema {
  /** Begins the name of the cube that shows a dimension's attributes. */
  public static final String ATTRIBUTE_PREFIX = "#_";

  /** A set of axes is one {@code long}, and a calculation may need a spare axis for each. */
  public static final int MAX_DIMENSIONS = 31;

  private final String name;
  private final List<Dimension> dimensions;
  private final NameIndex axes = new NameIndex();
  private final Area all;
  private final Area base;
  private final Area numeric;
  private final @Nullable Dimension attributesOf;

  CubeSchema(String name, List<Dimension> dimensions, @Nullable Dimension attributesOf) {
    if (dimensions.isEmpty() || dimensions.size() > MAX_DIMENSIONS) {
      throw invalid(
          "cube "
              + name
              + " has "
              + dimensions.size()
              + " dimensions, but needs 1 to "
              + MAX_DIMENSIONS);
    }
    for (Dimension dimension : dimensions) {
      if (axes.find(dimension.name()) >= 0) {
        throw invalid("cube " + name + " has dimension " + dimension.name() + " twice");
      }
      axes.add(dimension.name());
    }
    this.name = name;
    this.dimensions = List.copyOf(dimensions);
    this.all = Area.of(dimensions.stream().map(Dimension::all).toList());
    this.base = Area.of(dimensions.stream().map(Dimension::leaves).toList());
    this.numeric = Area.of(dimensions.stream().map(d -> d.all().minus(d.strings())).toList());
    this.attributesOf = attributesOf;
  }

  /** Returns the cube of attribute by element, in which nothing is consolidated. */
  static CubeSchema ofAttributes(Dimension dimension) {
    String name = ATTRIBUTE_PREFIX + dimension.name();
    DimensionBuilder names = Dimension.builder(name + "_");
    for (Attribute attribute : dimension.attributes()) {
      if (attribute.isText()) {
        names.stringElement(attribute.name());
      } else {
        names.element(attribute.name());
      }
    }
    return new CubeSchema(name, List.of(names.build(), dimension.flattened()), dimension);
  }

  public String name() {
    return name;
  }

  public List<Dimension> dimensions() {
    return dimensions;
  }

  public List<String> dimensionNames() {
    return axes.names();
  }

  public int axes() {
    return dimensions.size();
  }

  public Dimension dimension(int axis) {
    return dimensions.get(axis);
  }

  /** Returns the axis of the dimension with this name, in any case, or -1. */
  public int findAxis(String dimension) {
    return axes.find(dimension);
  }

  /** Returns the axis of the dimension with this name, or refuses with a suggestion. */
  public int axis(String dimension) {
    int axis = axes.find(dimension);
    if (axis < 0) {
      throw Names.unknown("cube " + name + " has no dimension", dimension, axes.names());
    }
    return axis;
  }

  /** Returns the dimension whose attributes this cube shows, if it is an attribute cube. */
  public Optional<Dimension> attributesOf() {
    return Optional.ofNullable(attributesOf);
  }

  /** Returns the area of all cells. */
  public Area all() {
    return all;
  }

  /** Returns the area of the base cells: those whose elements are all numeric leaves. */
  public Area base() {
    return base;
  }

  /** Returns the area of the base and the consolidated cells. All other cells hold text. */
  public Area numeric() {
    return numeric;
  }

  /** Returns the kind of a cell: {@code NUMERIC} for a base cell. */
  public ElementType type(int[] address) {
    if (base.contains(address)) {
      return ElementType.NUMERIC;
    }
    return numeric.contains(address) ? ElementType.CONSOLIDATED : ElementType.STRING;
  }

  /** Returns the ids of the named elements, one for each dimension in order, or refuses. */
  public int[] address(List<String> elements) {
    if (elements.size() != axes()) {
      throw new OrthantException(
          OrthantException.Code.INVALID_QUERY,
          "a cell of cube %s has one element for each of %s, but %s has %d"
              .formatted(name, dimensions, elements, elements.size()));
    }
    int[] address = new int[axes()];
    for (int axis = 0; axis < address.length; axis++) {
      address[axis] = dimensions.get(axis).id(elements.get(axis));
    }
    return address;
  }

  /** Returns the names of a cell's elements. */
  public List<String> names(int[] address) {
    return IntStream.range(0, address.length)
        .mapToObj(axis -> dimensions.get(axis).elementName(address[axis]))
        .toList();
  }

  /** Returns a cell as messages show it: {@code Sales[Jan, Units]}. */
  public String describe(int[] address) {
    return name + names(address);
  }

  private static OrthantException invalid(String message) {
    return new OrthantException(OrthantException.Code.INVALID_MODEL, message);
  }

  @Override
  public String toString() {
    return name;
  }
}
