package dev.orthant;

import dev.orthant.model.Attribute;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.Hierarchy;
import java.util.ArrayList;
import java.util.List;

/** All that a database holds, as lines of text that two databases can be compared by. */
final class Contents {
  private Contents() {}

  static List<String> of(Database db) {
    Commit last = db.lastCommit();
    List<String> lines = new ArrayList<>();
    lines.add("commit %s by %s: %s".formatted(last.number(), last.author(), last.note()));
    db.schema().dimensions().forEach(dimension -> add(dimension, lines));
    for (CubeSchema cube : CheckpointFormat.storedCubes(db.schema())) {
      StoredCells cells = StoredCells.of(db, cube.name());
      lines.add("cube %s %s zeros=%s".formatted(cube, cube.dimensions(), cells.storesZeros()));
      lines.addAll(db.rules(cube.name()));
      cells.holds().forEach(address -> lines.add("hold " + cube.describe(address)));
      cells.forEach((address, value) -> lines.add(cube.describe(address) + " = " + value));
    }
    return lines;
  }

  private static void add(Dimension dimension, List<String> lines) {
    Hierarchy hierarchy = dimension.hierarchy();
    for (int id = 0; id < dimension.size(); id++) {
      StringBuilder line =
          new StringBuilder(dimension + " " + id + " " + dimension.elementName(id));
      line.append(" at ").append(dimension.position(id)).append(' ').append(dimension.type(id));
      for (int index = 0; index < hierarchy.childCount(id); index++) {
        line.append(' ').append(hierarchy.childWeight(id, index));
        line.append('*').append(hierarchy.child(id, index));
      }
      for (Attribute attribute : dimension.attributes()) {
        line.append(' ').append(attribute.name()).append(attribute.isText() ? ":" : "=");
        line.append(attribute.value(id));
      }
      lines.add(line.toString());
    }
  }
}
