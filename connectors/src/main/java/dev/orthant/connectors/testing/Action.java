package dev.orthant.connectors.testing;

import dev.orthant.Database;
import dev.orthant.connectors.text.Place;
import java.util.List;

/** What a step does to a database. */
interface Action {
  /** Something that was not as expected, and the line that expected it. */
  record Mismatch(Place place, String message) {}

  /**
   * Acts, and returns what was not as expected.
   *
   * @throws dev.orthant.model.OrthantException if the engine refuses
   */
  List<Mismatch> perform(Database db);
}
