package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.model.Area;
import dev.orthant.storage.table.SegmentScan;
import dev.orthant.storage.table.Table;
import java.util.List;
import java.util.function.Consumer;

/** Reads one table straight from its segments, skipping those that the area cannot reach. */
final class TableScan implements Morsels {
  private final Rows rows;
  private final Area filter;
  private final List<SegmentScan.Slice> slices;

  TableScan(Rows rows, Area area, Table.Position from, Table.Position to, int morselRows) {
    this.rows = rows;
    this.filter = rows.filter(area);
    this.slices = SegmentScan.slices(rows.table(), from, to, filter, morselRows);
  }

  @Override
  public int count() {
    return slices.size();
  }

  @Override
  public int rows(int morsel) {
    return slices.get(morsel).rows();
  }

  @Override
  public List<Coordinate> keys() {
    return rows.keys();
  }

  @Override
  public int columnOf(Filled leaf) {
    return leaf.rows().equals(rows) ? leaf.column() : -1;
  }

  @Override
  public void read(int morsel, Cursor cursor, Workspace workspace, Consumer<Cursor> consumer) {
    SegmentScan.Slice slice = slices.get(morsel);
    cursor.scan(slice.segment(), slice.from(), slice.to(), filter, consumer);
  }
}
