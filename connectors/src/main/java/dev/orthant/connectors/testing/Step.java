package dev.orthant.connectors.testing;

import dev.orthant.CellWrite;
import dev.orthant.Database;
import dev.orthant.connectors.json.Json;
import dev.orthant.connectors.model.InlineRule;
import dev.orthant.connectors.text.Place;
import dev.orthant.model.OrthantException;
import java.util.List;
import java.util.function.Consumer;

/** One step of a test, numbered from 1. */
record Step(int number, Place place, Action action, boolean expectRefused) {
  private static final String REFUSED = "expectRefused";

  static Step parse(Json step, int number) {
    step.allowing("read", "expect", "write", "addRule", "copy", REFUSED);
    boolean expectRefused = step.find(REFUSED).map(Json::bool).orElse(false);
    return new Step(number, step.place(), action(step, number, expectRefused), expectRefused);
  }

  private static Action action(Json step, int number, boolean expectRefused) {
    if (step.keys().contains("copy")) {
      return copy(step.allowing("copy", REFUSED).get("copy"));
    }
    if (step.keys().contains("write")) {
      return Write.parse(step.allowing("write", REFUSED).get("write"));
    }
    if (step.keys().contains("addRule")) {
      return addRule(step.allowing("addRule", REFUSED).get("addRule"));
    }
    if (step.keys().contains("read")) {
      return Read.parse(step.get("read"), expectRefused ? List.of() : step.get("expect").list());
    }
    throw step.place()
        .refuse("step " + number + " needs \"read\", \"write\", \"copy\" or \"addRule\"");
  }

  private static Action copy(Json json) {
    String cube = json.allowing("cube", "from", "to", "like").get("cube").text();
    CellWrite.Copy copy = CellWrite.copy(json.get("from").texts(), json.get("to").texts());
    CellWrite write = json.find("like").map(total -> copy.like(total.number())).orElse(copy);
    return db -> {
      db.write(tx -> tx.cube(cube).write(write));
      return List.of();
    };
  }

  private static Action addRule(Json json) {
    String cube = json.allowing("cube", "rule").get("cube").text();
    InlineRule rule = InlineRule.of(json.get("rule"));
    return db -> {
      db.write(tx -> rule.addTo(tx, cube));
      return List.of();
    };
  }

  /**
   * Runs the step and reports each cell that differs.
   *
   * @throws OrthantException if it is wrongly refused or accepted, which spoils the later steps
   */
  void run(Database db, Consumer<String> failures) {
    String lead = "step " + number + ": ";
    List<Action.Mismatch> mismatches;
    try {
      mismatches = action.perform(db);
    } catch (OrthantException refusal) {
      if (expectRefused) {
        return;
      }
      throw place.refuse(lead + "was refused: " + refusal.getMessage());
    }
    if (expectRefused) {
      throw place.refuse(lead + "was expected to be refused, but succeeded");
    }
    mismatches.forEach(found -> failures.accept(found.place() + ": " + lead + found.message()));
  }
}
