package dev.orthant.connectors.model;

import dev.orthant.CubeWriter;
import dev.orthant.connectors.json.Json;
import dev.orthant.connectors.text.Place;

/** One rule, written as a JSON string. */
public record InlineRule(String text, Place place) {
  public static InlineRule of(Json rule) {
    return new InlineRule(rule.text(), rule.place());
  }

  /** Appends the rule to a cube's rules, or refuses it at its line of the JSON file. */
  public void addTo(CubeWriter cube) {
    if (text.isBlank()) {
      throw place.refuse("the rule is empty");
    }
    // The empty lines make messages and plans count lines as the JSON file does.
    cube.addRules("\n".repeat(place.line() - 1) + text, place.file().toString());
  }
}
