package dev.orthant.gpu;

import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.model.Area;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.SegmentScan;
import dev.orthant.storage.table.Table;
import java.util.function.BiConsumer;

/** Reads, on the host, the rows of a table that a kernel looks up or joins. */
final class TableRows {
  private TableRows() {}

  /** Visits the rows that an area reaches, in the order of their keys. */
  static void forEach(Rows rows, Area area, Budget budget, BiConsumer<Segment, Batch> visitor) {
    Table table = rows.table();
    Area filter = rows.filter(area);
    Batch batch = new Batch();
    for (SegmentScan.Slice slice :
        SegmentScan.slices(
            table, new Table.Position(0, 0), table.end(), filter, Segment.MAX_ROWS)) {
      budget.check();
      SegmentScan scan = new SegmentScan(slice.segment(), slice.from(), slice.to(), filter);
      while (scan.next(batch)) {
        visitor.accept(slice.segment(), batch);
      }
    }
  }
}
