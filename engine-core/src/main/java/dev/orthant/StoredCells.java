package dev.orthant;

import dev.orthant.engine.expr.Values;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.OrthantException;
import dev.orthant.rules.Value;
import dev.orthant.storage.cube.Cube;
import dev.orthant.storage.cube.Hold;
import java.util.List;
import java.util.function.BiConsumer;

/** What one cube stores, with no rule applied and no total calculated: what an export needs. */
public final class StoredCells {
  private final Cube cube;

  private StoredCells(Cube cube) {
    this.cube = cube;
  }

  /** Returns the cells that a cube has now. A restricted view is refused. */
  public static StoredCells of(Snapshot source, String cube) {
    CatalogSnapshot snapshot = (CatalogSnapshot) source.with(Settings.defaults());
    snapshot.checkOpen();
    if (!snapshot.access().equals(Access.UNRESTRICTED)) {
      throw new OrthantException(
          OrthantException.Code.FORBIDDEN, "a restricted view cannot list all cells of a cube");
    }
    return new StoredCells(snapshot.catalog().cube(snapshot.cube(cube)));
  }

  public CubeSchema schema() {
    return cube.schema();
  }

  public boolean storesZeros() {
    return cube.storesZeros();
  }

  /** Returns the element ids of each held cell. */
  public List<int[]> holds() {
    return cube.holds().stream().map(Hold::address).toList();
  }

  /** Visits the numbers and then the texts, by element ids. The array is reused for each cell. */
  public void forEach(BiConsumer<int[], Value> visitor) {
    cube.forEachDifference(
        cube.withSegments(List.of(), List.of()),
        (address, none, value) -> visitor.accept(address, Values.of(value)));
  }
}
