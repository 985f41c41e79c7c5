package dev.orthant.engine.cpu;

import dev.orthant.engine.pipeline.Rows;
import dev.orthant.model.Area;
import dev.orthant.storage.column.ValueColumn;
import dev.orthant.storage.table.RowBuffer;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.SegmentScan;
import dev.orthant.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Copies those rows of a table that an area reaches into buffers, under new keys. */
final class RowReader {
  private final Table table;
  private final Area area;
  private final Area filter;
  private final KeyColumns keyColumns;
  private final KeyPacker packer;
  private final int[] columns;
  private final double expectedRows;

  /** Reads one-to-one rows, with a lane for each of the given value columns. */
  RowReader(Rows rows, Area area, KeyPacker packer, int... columns) {
    this.table = rows.table();
    this.area = area;
    this.filter = rows.filter(area);
    this.keyColumns = new KeyColumns(rows.keys(), area.axes());
    this.packer = packer;
    this.columns = columns;
    this.expectedRows = 1.1 * table.estimateRows(filter);
  }

  RowBuffer readAll(Workspace workspace) {
    return read(new Table.Position(0, 0), table.end(), workspace);
  }

  RowBuffer read(Table.Position from, Table.Position to, Workspace workspace) {
    return workspace.lend(() -> copy(from, to, workspace));
  }

  private RowBuffer copy(Table.Position from, Table.Position to, Workspace workspace) {
    List<SegmentScan.Slice> slices = SegmentScan.slices(table, from, to, filter, Segment.MAX_ROWS);
    long most = slices.stream().mapToLong(SegmentScan.Slice::rows).sum();
    RowBuffer rows =
        new RowBuffer(
            packer.layout(),
            columns.length,
            (int) Math.min((double) most, Math.max(Segment.MAX_ROWS, expectedRows)));
    Cursor cursor = new Cursor(area, keyColumns, 0, workspace);
    int[] scratch = workspace.ints();
    double[] values = workspace.doubles();
    for (SegmentScan.Slice slice : slices) {
      cursor.scan(
          slice.segment(),
          slice.from(),
          slice.to(),
          filter,
          at -> append(at, rows, scratch, values));
    }
    return rows;
  }

  /** Returns the address of the first row in each stretch of so many of the table's rows. */
  List<int[]> sampleAddresses(int stretch, Workspace workspace) {
    List<int[]> addresses = new ArrayList<>();
    Cursor cursor = new Cursor(area, keyColumns, 0, workspace);
    for (SegmentScan.Slice slice :
        SegmentScan.slices(table, new Table.Position(0, 0), table.end(), filter, stretch)) {
      if (new SegmentScan(slice.segment(), slice.from(), slice.to(), filter).next(cursor.batch)) {
        cursor.batch.reset(cursor.batch.row(0), 1);
        cursor.movedTo(slice.segment());
        addresses.add(
            IntStream.range(0, area.axes()).map(axis -> cursor.elements(axis)[0]).toArray());
      }
    }
    return addresses;
  }

  private void append(Cursor cursor, RowBuffer rows, int[] scratch, double[] values) {
    int first = packer.append(cursor, rows, scratch);
    for (int lane = 0; lane < columns.length; lane++) {
      ValueColumn column = cursor.segment().value(columns[lane]);
      column.read(cursor.batch, values);
      System.arraycopy(values, 0, rows.lane(lane), first, cursor.count());
      for (int i = 0; Double.isInfinite(column.statistics().bound()) && i < cursor.count(); i++) {
        rows.setObject(lane, first + i, column.object(cursor.batch.row(i)));
      }
    }
  }
}
