package dev.orthant.connectors.model;

import dev.orthant.BulkLoad;
import dev.orthant.connectors.json.Json;
import dev.orthant.connectors.text.Place;
import java.util.List;

/** Reads the cells that are listed in the JSON file itself. */
final class InlineCells {
  private InlineCells() {}

  static void read(Json cells, CellLoad load) {
    BulkLoad.Appender appender = load.appender();
    for (Json cell : cells.list()) {
      List<Json> pair = cell.pair("[[element, ...], value]");
      List<String> elements = pair.get(0).texts();
      Json value = pair.get(1);
      Place place = cell.place();
      int[] address = place.get(() -> load.cube().address(elements));
      if (value.isNumber()) {
        place.run(() -> appender.add(address, value.number(), place.line()));
      } else if (value.isText()) {
        place.run(() -> appender.add(address, value.text(), place.line()));
      } else if (!value.isNull()) {
        throw value.mustBe("a number or text");
      }
    }
  }
}
