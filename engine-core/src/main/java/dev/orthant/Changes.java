package dev.orthant;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.OrthantException;
import dev.orthant.model.Schema;
import dev.orthant.rules.Rule;
import dev.orthant.storage.cube.CellChanges;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A transaction: the catalog so far, and each cube's writes that are not yet applied to it. */
final class Changes implements Transaction {
  private final CatalogSnapshot start;
  private final Map<CubeSchema, CellChanges> pending = new LinkedHashMap<>();
  private Catalog catalog;
  private String author = "";
  private String note = "";
  private boolean ended;

  Changes(CatalogSnapshot start) {
    this.start = start;
    this.catalog = start.catalog();
  }

  @Override
  public Schema schema() {
    return catalog.schema();
  }

  @Override
  public void addDimension(Dimension dimension) {
    extend(schema().withDimension(dimension));
  }

  @Override
  public CubeWriter addCube(String name, List<String> dimensions) {
    extend(schema().withCube(name, dimensions));
    return cube(name);
  }

  private void extend(Schema schema) {
    checkRunning();
    catalog = catalog.with(schema, start.settings().segmentRows());
  }

  @Override
  public CubeWriter cube(String name) {
    CubeSchema cube = schema().cube(name);
    if (cube.attributesOf().isPresent()) {
      throw new OrthantException(
          OrthantException.Code.INVALID_WRITE,
          "cube " + cube + " is read-only; attributes are set when their dimension is built");
    }
    return new CubeChanges(this, cube);
  }

  @Override
  public Transaction author(String author) {
    checkRunning();
    this.author = author;
    return this;
  }

  String author() {
    return author;
  }

  @Override
  public Transaction note(String note) {
    checkRunning();
    this.note = note;
    return this;
  }

  String note() {
    return note;
  }

  /** Returns the list that a cube's next writes are appended to. */
  CellChanges pending(CubeSchema cube) {
    checkRunning();
    return pending.computeIfAbsent(cube, unused -> new CellChanges(catalog.cube(cube)));
  }

  /** Applies a load, after the writes so far. */
  void load(CubeSchema cube, List<CellChanges> cells, CellChanges.DuplicatePolicy duplicates) {
    catalog = catalog().with(catalog().cube(cube).with(cells, duplicates, start.parallel()));
  }

  void addRules(CubeSchema cube, List<Rule> rules) {
    checkRunning();
    catalog = catalog.withRulesAppended(cube, rules);
  }

  /** Returns the stored cells with all writes so far, and no rules. */
  CatalogSnapshot stored() {
    return start.with(catalog().withoutRules());
  }

  /** Returns the catalog with all writes so far. */
  Catalog catalog() {
    checkRunning();
    pending.forEach(
        (cube, cells) ->
            catalog =
                catalog.with(
                    catalog
                        .cube(cube)
                        .with(List.of(cells), CellChanges.DuplicatePolicy.SUM, start.parallel())));
    pending.clear();
    return catalog;
  }

  void end() {
    ended = true;
  }

  private void checkRunning() {
    if (ended) {
      throw new IllegalStateException("the transaction has ended");
    }
  }
}
