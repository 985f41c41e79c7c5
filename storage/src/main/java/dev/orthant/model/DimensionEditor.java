package dev.orthant.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Collects edits of a dimension. Each call knows the elements by the names that the calls before it
 * left. Not thread-safe.
 */
public final class DimensionEditor {
  private final Dimension original;
  private final List<Element> order = new ArrayList<>();
  private final Map<String, Element> byName = new HashMap<>();
  private final Map<Element, Map<Element, Double>> children = new LinkedHashMap<>();
  private final Map<String, Values> attributes = new LinkedHashMap<>();
  private final Map<Element, Element> moved = new LinkedHashMap<>();
  private final Set<Element> dropped = new HashSet<>();

  private static final class Element {
    /** The id in the original dimension, or -1 for a new element. */
    final int oldId;

    final boolean isString;
    String name;
    boolean removed;

    Element(int oldId, boolean isString, String name) {
      this.oldId = oldId;
      this.isString = isString;
      this.name = name;
    }
  }

  private record Values(String attribute, Map<Element, Object> byElement) {}

  public DimensionEditor(Dimension original) {
    this.original = original;
    List<Element> byId =
        IntStream.range(0, original.size())
            .mapToObj(
                id -> new Element(id, original.strings().contains(id), original.elementName(id)))
            .toList();
    Hierarchy hierarchy = original.hierarchy();
    for (int position = 0; position < original.size(); position++) {
      int id = original.at(position);
      append(byId.get(id));
      for (int n = 0; n < hierarchy.childCount(id); n++) {
        childrenOf(byId.get(id))
            .put(byId.get(hierarchy.child(id, n)), hierarchy.childWeight(id, n));
      }
    }
    for (Attribute attribute : original.attributes()) {
      Map<Element, Object> values = valuesOf(attribute.name());
      byId.forEach(element -> values.compute(element, (key, none) -> attribute.value(key.oldId)));
    }
  }

  /** Adds a numeric element at the end of the dimension's order. */
  public DimensionEditor add(String element) {
    return append(new Element(-1, false, element));
  }

  /** Adds a numeric element as the last child of {@code parent}, with weight 1. */
  public DimensionEditor add(String element, String parent) {
    find(parent);
    return add(element).link(parent, element, 1);
  }

  /** Adds an element whose cells hold text. */
  public DimensionEditor addString(String element) {
    return append(new Element(-1, true, element));
  }

  /** Renames an element. It keeps its cells, and the rules that name it are rewritten. */
  public DimensionEditor rename(String element, String newName) {
    Element renamed = find(element);
    if (!Names.fold(element).equals(Names.fold(newName))) {
      claim(newName, renamed);
      byName.remove(Names.fold(element));
    }
    renamed.name = newName;
    return this;
  }

  /** Removes an element with its links and attributes. Its children stay. */
  public DimensionEditor remove(String element) {
    find(element).removed = true;
    byName.remove(Names.fold(element));
    return this;
  }

  /** Moves an element to just before another in the dimension's order. */
  public DimensionEditor placeBefore(String element, String next) {
    return place(find(element), find(next), 0);
  }

  public DimensionEditor placeAfter(String element, String previous) {
    return place(find(element), find(previous), 1);
  }

  /** Makes {@code child} the last child of {@code parent}, or changes the weight that it has. */
  public DimensionEditor link(String parent, String child, double weight) {
    childrenOf(find(parent)).put(find(child), weight);
    return this;
  }

  public DimensionEditor unlink(String parent, String child) {
    if (childrenOf(find(parent)).remove(find(child)) == null) {
      throw invalid("'" + child + "' is not a child of '" + parent + "'");
    }
    return this;
  }

  /** Sets a text attribute of an element. Empty text unsets an attribute of either kind. */
  public DimensionEditor attribute(String element, String attribute, String value) {
    valuesOf(attribute).put(find(element), value);
    return this;
  }

  public DimensionEditor attribute(String element, String attribute, double value) {
    valuesOf(attribute).put(find(element), value);
    return this;
  }

  /** Removes an attribute from all elements. */
  public DimensionEditor removeAttribute(String attribute) {
    if (attributes.remove(Names.fold(attribute)) == null) {
      throw Names.unknown(
          "dimension " + original + " has no attribute",
          attribute,
          attributes.values().stream().map(Values::attribute).toList());
    }
    return this;
  }

  /**
   * Moves the cells that an element had before this edit to another, in every cube. Numbers are
   * added to those that are there.
   */
  public DimensionEditor moveCells(String from, String to) {
    moved.put(undecided(from), find(to));
    return this;
  }

  /** Clears the cells that an element had before this edit, in every cube. */
  public DimensionEditor dropCells(String element) {
    dropped.add(undecided(element));
    return this;
  }

  /** Checks the edits, and builds the new dimension. */
  public DimensionEdit build() {
    List<Element> kept = order.stream().filter(element -> !element.removed).toList();
    Dimension fresh = builder(kept).build();
    int[] oldIds = new int[fresh.size()];
    kept.forEach(element -> oldIds[fresh.id(element.name)] = element.oldId);
    Map<Integer, Integer> destinations = new HashMap<>();
    moved.forEach(
        (from, to) -> {
          int destination = destination(from, to, fresh);
          if (from.oldId >= 0) {
            destinations.put(from.oldId, destination);
          }
        });
    int[] cleared = dropped.stream().mapToInt(each -> each.oldId).filter(id -> id >= 0).toArray();
    return new DimensionEdit(
        original, fresh.succeeding(original, oldIds), destinations, ElementSet.of(cleared));
  }

  private DimensionBuilder builder(List<Element> kept) {
    DimensionBuilder builder = Dimension.builder(original.name());
    for (Element element : kept) {
      if (element.isString) {
        builder.stringElement(element.name);
      } else {
        builder.element(element.name);
      }
    }
    children.forEach(
        (parent, weights) ->
            weights.forEach(
                (child, weight) -> {
                  if (!parent.removed && !child.removed) {
                    builder.child(parent.name, child.name, weight);
                  }
                }));
    for (Values values : attributes.values()) {
      for (Element element : kept) {
        Object value = values.byElement.getOrDefault(element, "");
        if (value instanceof Double number) {
          builder.attribute(element.name, values.attribute, number);
        } else {
          builder.attribute(element.name, values.attribute, value.toString());
        }
      }
    }
    return builder;
  }

  private int destination(Element from, Element to, Dimension edited) {
    String refusal = "the cells of '" + from.name + "' cannot move to '" + to.name + "', ";
    if (to.removed) {
      throw invalid(refusal + "which is removed");
    }
    if (from.isString != to.isString) {
      throw invalid(refusal + "as only one of them is a string element");
    }
    int id = edited.id(to.name);
    if (original.leaves().contains(from.oldId) && !edited.leaves().contains(id)) {
      throw invalid(refusal + "which has children");
    }
    return id;
  }

  private Element undecided(String name) {
    Element element = find(name);
    if (moved.containsKey(element) || dropped.contains(element)) {
      throw invalid("the cells of '" + name + "' are moved or dropped already");
    }
    return element;
  }

  private DimensionEditor append(Element element) {
    claim(element.name, element);
    order.add(element);
    return this;
  }

  private DimensionEditor place(Element element, Element neighbour, int distance) {
    if (!element.equals(neighbour)) {
      order.remove(element);
      order.add(order.indexOf(neighbour) + distance, element);
    }
    return this;
  }

  private void claim(String name, Element element) {
    if (byName.putIfAbsent(Names.fold(name), element) != null) {
      throw invalid("there is an element named '" + name + "' already");
    }
  }

  private Element find(String name) {
    Element element = byName.get(Names.fold(name));
    if (element == null) {
      List<String> known = order.stream().filter(e -> !e.removed).map(e -> e.name).toList();
      throw Names.unknown("dimension " + original + " has no element", name, known);
    }
    return element;
  }

  private Map<Element, Double> childrenOf(Element parent) {
    return children.computeIfAbsent(parent, unused -> new LinkedHashMap<>());
  }

  private Map<Element, Object> valuesOf(String attribute) {
    return attributes.computeIfAbsent(
            Names.fold(attribute), unused -> new Values(attribute, new HashMap<>()))
        .byElement;
  }

  private OrthantException invalid(String message) {
    return new OrthantException(
        OrthantException.Code.INVALID_MODEL, "in dimension " + original + ", " + message);
  }
}
