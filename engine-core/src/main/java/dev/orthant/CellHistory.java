package dev.orthant;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.SchemaMapping;
import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows one cell back through recent commits, across edits of its dimensions. */
final class CellHistory {
  private final CatalogSnapshot latest;
  private final CubeSchema cube;
  private final int[] address;
  private SchemaMapping mapping;

  private CellHistory(CatalogSnapshot latest, CubeSchema cube, int[] address) {
    this.latest = latest;
    this.cube = cube;
    this.address = address;
    this.mapping = new SchemaMapping(latest.schema(), latest.schema());
  }

  /** Takes the steps that led to {@code latest}, the last first. */
  static List<CellRevision> of(
      CatalogSnapshot latest, String cube, List<String> cell, List<Step> steps) {
    CubeSchema schema = latest.cube(cube);
    int[] address = latest.access().checkReadable(schema, schema.address(cell));
    return new CellHistory(latest, schema, address).revisions(steps);
  }

  private List<CellRevision> revisions(List<Step> steps) {
    List<CellRevision> revisions = new ArrayList<>();
    Value after = valueIn(latest.catalog());
    for (Step step : steps) {
      if (touches(step)) {
        Value before = valueIn(step.before());
        if (!before.equals(after)) {
          revisions.add(new CellRevision(step.commit(), before, after));
        }
        after = before;
      }
    }
    return revisions;
  }

  private boolean touches(Step step) {
    return !step.before().findCube(cube.name()).equals(step.after().findCube(cube.name()));
  }

  private Value valueIn(Catalog catalog) {
    if (!mapping.to().equals(catalog.schema())) {
      mapping = new SchemaMapping(latest.schema(), catalog.schema());
    }
    Optional<CubeSchema> then = mapping.cube(cube);
    return then.flatMap(found -> mapping.address(cube, address))
        .map(found -> latest.with(catalog).readStored(then.orElseThrow(), found))
        .orElse(Value.NULL);
  }
}
