package dev.orthant.connectors.model;

import dev.orthant.connectors.json.Json;
import java.util.List;

/** Reads the elements that are listed in the JSON file itself. */
final class InlineElements {
  private InlineElements() {}

  static void read(Json elements, DimensionDraft draft) {
    // A parent may come before its children, so all are declared before any is linked.
    elements.list().forEach(element -> declare(element, draft));
    elements.list().forEach(element -> linkChildren(element, draft));
  }

  private static void declare(Json element, DimensionDraft draft) {
    String name = element.allowing("name", "type", "children", "attributes").get("name").text();
    boolean string =
        element
            .find("type")
            .map(type -> type.oneOf(DimensionDraft.TYPES).equals("string"))
            .orElse(false);
    if (!draft.element(name, string, element.place())) {
      throw element.place().refuse("element '" + name + "' is listed twice");
    }
    element
        .find("attributes")
        .map(Json::members)
        .ifPresent(all -> all.forEach((key, value) -> setAttribute(name, key, value, draft)));
  }

  private static void setAttribute(
      String element, String attribute, Json value, DimensionDraft draft) {
    if (value.isNumber()) {
      draft.attribute(element, attribute, value.number(), value.place());
    } else if (value.isText()) {
      draft.attribute(element, attribute, value.text(), value.place());
    } else if (!value.isNull()) {
      throw value.mustBe("a number or text");
    }
  }

  private static void linkChildren(Json parent, DimensionDraft draft) {
    for (Json link : parent.find("children").map(Json::list).orElse(List.of())) {
      List<Json> pair = link.pair("[name, weight]");
      String child = pair.get(0).text();
      draft.requireDeclared(child, link.place());
      draft.link(parent.get("name").text(), child, pair.get(1).number(), link.place());
    }
  }
}
