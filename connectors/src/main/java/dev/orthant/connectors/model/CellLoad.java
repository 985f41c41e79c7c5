package dev.orthant.connectors.model;

import dev.orthant.BulkLoad;
import dev.orthant.CubeWriter;
import dev.orthant.DuplicateCellException;
import dev.orthant.connectors.text.Place;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.OrthantException;
import java.nio.file.Path;

/** A bulk load of one cube, whose cells are known by their lines in one file. */
final class CellLoad {
  private final CubeSchema cube;
  private final BulkLoad.Duplicates duplicates;
  private final BulkLoad load;

  CellLoad(CubeWriter writer, BulkLoad.Duplicates duplicates) {
    this.cube = writer.schema();
    this.duplicates = duplicates;
    this.load = writer.load(duplicates);
  }

  CubeSchema cube() {
    return cube;
  }

  BulkLoad.Appender appender() {
    return load.appender();
  }

  void finish(Path file) {
    try {
      load.finish();
    } catch (DuplicateCellException repeated) {
      String remedy =
          duplicates == BulkLoad.Duplicates.SUM
              ? "text cannot be added up, so remove one"
              : "remove one, or give the cube \"duplicates\": \"sum\" to add them up";
      throw new Place(file, repeated.secondLine())
          .refuse(
              "cell %s is already given on line %s; %s"
                  .formatted(repeated.cell(), repeated.firstLine(), remedy));
    } catch (OrthantException refusal) {
      throw new OrthantException(refusal.code(), file + ": " + refusal.getMessage(), refusal);
    }
  }
}
