package dev.orthant.storage.disk;

import dev.orthant.model.Attribute;
import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.model.Hierarchy;
import dev.orthant.storage.binary.ByteReader;
import dev.orthant.storage.binary.ByteWriter;
import java.util.List;

/** A dimension as bytes: its names by id, then their order, their children and their attributes. */
final class DimensionFormat implements PartFormat<Dimension> {
  @Override
  public String extension() {
    return "dimension";
  }

  @Override
  public void write(Dimension dimension, ByteWriter out) {
    out.writeText(dimension.name());
    out.writeList(dimension.elementNames(), out::writeText);
    for (int position = 0; position < dimension.size(); position++) {
      out.writeCount(dimension.at(position));
      out.writeBoolean(dimension.strings().contains(dimension.at(position)));
    }
    Hierarchy hierarchy = dimension.hierarchy();
    for (int id = 0; id < dimension.size(); id++) {
      out.writeCount(hierarchy.childCount(id));
      for (int index = 0; index < hierarchy.childCount(id); index++) {
        out.writeCount(hierarchy.child(id, index));
        out.writeDouble(hierarchy.childWeight(id, index));
      }
    }
    out.writeCount(dimension.attributes().size());
    for (Attribute attribute : dimension.attributes()) {
      out.writeText(attribute.name());
      for (int id = 0; id < dimension.size(); id++) {
        out.writeValue(attribute.value(id));
      }
    }
  }

  @Override
  public Dimension read(ByteReader in) {
    DimensionBuilder builder = Dimension.builder(in.readText());
    List<String> names = in.readList(in::readText);
    for (int position = 0; position < names.size(); position++) {
      String name = names.get(in.readCount());
      if (in.readBoolean()) {
        builder.stringElement(name);
      } else {
        builder.element(name);
      }
    }
    for (String parent : names) {
      for (int children = in.readCount(); children > 0; children--) {
        builder.child(parent, names.get(in.readCount()), in.readDouble());
      }
    }
    for (int attributes = in.readCount(); attributes > 0; attributes--) {
      readAttribute(in, names, builder);
    }
    Dimension dimension = builder.build();
    if (!dimension.elementNames().equals(names)) {
      throw new IllegalStateException("the elements of " + dimension + " would get other ids");
    }
    return dimension;
  }

  private static void readAttribute(ByteReader in, List<String> names, DimensionBuilder builder) {
    String attribute = in.readText();
    for (String element : names) {
      Object value = in.readValue();
      if (value instanceof Double number) {
        builder.attribute(element, attribute, number);
      } else {
        builder.attribute(element, attribute, value instanceof String text ? text : "");
      }
    }
  }
}
