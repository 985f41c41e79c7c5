package dev.orthant.connectors.testing;

import dev.orthant.CubeWriter;
import dev.orthant.Database;
import dev.orthant.Spread;
import dev.orthant.connectors.json.Json;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementType;
import java.util.List;

/** Writes a number, text or null to one cell. */
record Write(String cube, List<String> cell, Json value, boolean adds, Spread spread)
    implements Action {
  private static final List<String> MODES =
      List.of("set", "add", "setBase", "addBase", "proportional");

  static Write parse(Json json) {
    json.allowing("cube", "cell", "value", "mode");
    String mode = json.find("mode").map(given -> given.oneOf(MODES)).orElse("set");
    boolean adds = mode.equals("add") || mode.equals("addBase");
    Spread spread =
        switch (mode) {
          case "setBase", "addBase" -> Spread.EVERY_BASE_CELL;
          case "proportional" -> Spread.PROPORTIONAL;
          default -> Spread.NONE;
        };
    Json value = json.get("value");
    if (!value.isNumber() && !value.isText() && !value.isNull()) {
      throw value.mustBe("a number, text or null");
    }
    return new Write(json.get("cube").text(), json.get("cell").texts(), value, adds, spread);
  }

  @Override
  public List<Mismatch> perform(Database db) {
    db.write(tx -> write(tx.cube(cube)));
    return List.of();
  }

  private void write(CubeWriter writer) {
    CubeSchema schema = writer.schema();
    boolean total = schema.type(schema.address(cell)) == ElementType.CONSOLIDATED;
    if (value.isNull() && total && spread == Spread.NONE) {
      // Null is refused here, as any number is.
      writer.set(cell, 0);
    } else if (value.isNull()) {
      writer.clear(cell);
    } else if (adds) {
      writer.add(cell, value.number(), spread);
    } else if (value.isText()) {
      writer.set(cell, value.text());
    } else {
      writer.set(cell, value.number(), spread);
    }
  }
}
