package dev.orthant.engine.plan;

import dev.orthant.engine.catalog.Region;
import dev.orthant.storage.cube.CellTable;
import dev.orthant.storage.table.Table;
import java.util.List;

/** The stored cells of an area, which lie in one value column of one table. */
public final class Scan extends PlanNode {
  private final Table table;
  private final int column;

  public Scan(Region.Stored region, CellTable cells) {
    super(
        region.cube(),
        region.area(),
        List.of(),
        -1L,
        new Estimate(
            cells.table().estimateRows(cells.keyFilter(region.area())) / region.area().cells(), 1),
        type -> type == region.type());
    this.table = cells.table();
    this.column = cells.valueColumn(region.area().get(region.area().axes() - 1).first());
  }

  /** Returns the table, whose key columns are the cube's first axes. */
  public Table table() {
    return table;
  }

  public int column() {
    return column;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.scan(this);
  }
}
