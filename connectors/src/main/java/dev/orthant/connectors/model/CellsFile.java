package dev.orthant.connectors.model;

import dev.orthant.BulkLoad;
import dev.orthant.connectors.csv.CsvFile;
import dev.orthant.connectors.csv.CsvRow;
import dev.orthant.connectors.csv.NameTable;
import dev.orthant.connectors.csv.NumberReader;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.OrthantException;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Turns the rows of a cells file into cells. Each loading thread has an instance of its own. */
final class CellsFile implements Consumer<CsvRow> {
  private final CubeSchema cube;
  private final CellColumns.Key[] keys;
  private final CellColumns.Values[] values;
  private final int wideAxis;
  private final NameTable[] elements;
  private final int[] axesWithStrings;
  private final NumberReader numbers;
  private final BulkLoad.Appender appender;
  private final int[] address;

  private CellsFile(
      CellLoad load, CellColumns columns, NameTable[] elements, NumberReader numbers) {
    this.cube = load.cube();
    this.keys = columns.keys().toArray(CellColumns.Key[]::new);
    this.values = columns.values().toArray(CellColumns.Values[]::new);
    this.wideAxis = columns.wideAxis();
    this.elements = elements;
    this.axesWithStrings =
        IntStream.range(0, cube.axes())
            .filter(axis -> !cube.dimension(axis).strings().isEmpty())
            .toArray();
    this.numbers = numbers;
    this.appender = load.appender();
    this.address = new int[cube.axes()];
  }

  static void read(CsvFile csv, CellLoad load, int threads, LongConsumer progress) {
    CellColumns columns = CellColumns.of(csv, load.cube());
    NameTable[] elements =
        load.cube().dimensions().stream()
            .map(dimension -> new NameTable(dimension.elementNames()))
            .toArray(NameTable[]::new);
    csv.read(threads, progress, () -> new CellsFile(load, columns, elements, csv.numbers()));
    csv.numbers().checkUnambiguous();
  }

  @Override
  public void accept(CsvRow row) {
    for (CellColumns.Key key : keys) {
      int axis = key.axis();
      int element = elements[axis].find(row, key.column(), address[axis]);
      address[axis] = element >= 0 ? element : findInAnyCase(row, key);
    }
    for (CellColumns.Values column : values) {
      if (!row.isEmpty(column.column())) {
        if (wideAxis != CellColumns.NONE) {
          address[wideAxis] = column.element();
        }
        addCell(row, column);
      }
    }
  }

  private int findInAnyCase(CsvRow row, CellColumns.Key key) {
    if (row.isEmpty(key.column())) {
      throw row.place().refuse("column " + cube.dimension(key.axis()) + " is empty");
    }
    return row.place().get(() -> cube.dimension(key.axis()).id(row.text(key.column())));
  }

  private void addCell(CsvRow row, CellColumns.Values column) {
    boolean text = isStringCell();
    double number = text ? 0 : numbers.read(row, column.column(), column.name());
    try {
      if (text) {
        appender.add(address, row.text(column.column()), row.line());
      } else {
        appender.add(address, number, row.line());
      }
    } catch (OrthantException refusal) {
      throw row.place().locate(refusal);
    }
  }

  private boolean isStringCell() {
    for (int axis : axesWithStrings) {
      if (cube.dimension(axis).strings().contains(address[axis])) {
        return true;
      }
    }
    return false;
  }
}
