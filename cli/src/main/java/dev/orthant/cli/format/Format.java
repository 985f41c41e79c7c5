package dev.orthant.cli.format;

import dev.orthant.CellSet;
import java.io.IOException;
import java.io.Writer;

/** The ways to print a result. */
public enum Format {
  /** Aligned and rounded, for reading. */
  TABLE,
  /** The grid, with one header line. */
  CSV,
  JSON,
  /** CSV with a line for each filled cell, as in a model's cells file. */
  CELLS;

  /** Stands for a cell whose calculation failed. */
  static final String ERROR = "#ERROR";

  /** Heads the only column of a result that has no dimension on its columns. */
  static final String VALUE = "value";

  public void write(CellSet cells, Writer out) throws IOException {
    switch (this) {
      case TABLE -> new TableWriter(cells, out).write();
      case CSV -> new CsvWriter(cells, out).writeGrid();
      case JSON -> JsonWriter.write(cells, out);
      case CELLS -> new CsvWriter(cells, out).writeFilledCells();
    }
  }
}
