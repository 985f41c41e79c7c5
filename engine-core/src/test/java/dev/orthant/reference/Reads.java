package dev.orthant.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.Snapshot;
import dev.orthant.rules.Value;
import java.util.List;

/** Scattered cells, read one by one or {@code together} as one plan. */
record Reads(boolean together, List<Cell> cells) implements Probe {
  @Override
  public List<Cell> check(Snapshot engine, Reference reference) {
    String cube = cells.get(0).cube().name();
    List<List<String>> names = cells.stream().map(Cell::names).toList();
    List<Value> values =
        together
            ? engine.readAll(cube, names)
            : names.stream().map(cell -> engine.read(cube, cell)).toList();
    assertThat(values).hasSameSizeAs(cells);
    for (int index = 0; index < cells.size(); index++) {
      Probe.checkCell(cells.get(index), values.get(index), reference);
    }
    return cells;
  }

  @Override
  public String toString() {
    return (together ? "readAll " : "read ") + cells;
  }
}
