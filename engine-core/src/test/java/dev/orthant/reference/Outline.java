package dev.orthant.reference;

import dev.orthant.model.Attribute;
import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.model.ElementType;
import dev.orthant.model.Hierarchy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The reference's own editable dimension: plain lists of names, from which one is built anew. */
final class Outline {
  record Link(String parent, String child, double weight) {}

  record Property(String element, String attribute, Object value) {}

  final List<String> order = new ArrayList<>();
  final List<Link> links = new ArrayList<>();
  final List<Property> properties = new ArrayList<>();
  private final Set<String> strings = new HashSet<>();
  private final Dimension original;

  Outline(Dimension dimension) {
    this.original = dimension;
    Hierarchy hierarchy = dimension.hierarchy();
    for (int position = 0; position < dimension.size(); position++) {
      int id = dimension.at(position);
      String name = dimension.elementName(id);
      order.add(name);
      if (dimension.type(id) == ElementType.STRING) {
        strings.add(name);
      }
      for (int n = 0; n < hierarchy.childCount(id); n++) {
        links.add(
            new Link(
                name, dimension.elementName(hierarchy.child(id, n)), hierarchy.childWeight(id, n)));
      }
      for (Attribute attribute : dimension.attributes()) {
        if (attribute.value(id) != null) {
          properties.add(new Property(name, attribute.name(), attribute.value(id)));
        }
      }
    }
  }

  void rename(String from, String to) {
    UnaryOperator<String> renamed = name -> name.equals(from) ? to : name;
    order.replaceAll(renamed);
    links.replaceAll(
        link -> new Link(renamed.apply(link.parent), renamed.apply(link.child), link.weight));
    properties.replaceAll(
        each -> new Property(renamed.apply(each.element), each.attribute, each.value));
    if (strings.remove(from)) {
      strings.add(to);
    }
  }

  void remove(String name) {
    order.remove(name);
    links.removeIf(link -> link.parent.equals(name) || link.child.equals(name));
    properties.removeIf(property -> property.element.equals(name));
  }

  void link(String parent, String child, double weight) {
    Link link = new Link(parent, child, weight);
    links.replaceAll(old -> old.parent.equals(parent) && old.child.equals(child) ? link : old);
    if (!links.contains(link)) {
      links.add(link);
    }
  }

  /** Throws if the links are not valid. */
  Dimension build() {
    DimensionBuilder builder = Dimension.builder(original.name());
    for (String name : order) {
      if (strings.contains(name)) {
        builder.stringElement(name);
      } else {
        builder.element(name);
      }
    }
    links.forEach(link -> builder.child(link.parent, link.child, link.weight));
    original
        .attributes()
        .forEach(attribute -> builder.attribute(order.get(0), attribute.name(), ""));
    for (Property property : properties) {
      if (property.value instanceof Double number) {
        builder.attribute(property.element, property.attribute, number);
      } else {
        builder.attribute(property.element, property.attribute, property.value.toString());
      }
    }
    return builder.build();
  }
}
