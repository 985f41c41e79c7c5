package dev.orthant.cli.format;

import dev.orthant.CellSet;
import dev.orthant.connectors.csv.Spreadsheets;
import dev.orthant.model.Dimension;
import dev.orthant.rules.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;

/** Prints a result as CSV that is safe to open in a spreadsheet. */
final class CsvWriter {

  private final CellSet cells;
  private final Writer out;
  private final StringBuilder line = new StringBuilder();

  CsvWriter(CellSet cells, Writer out) {
    this.cells = cells;
    this.out = out;
  }

  void writeGrid() throws IOException {
    cells.rows().dimensions().forEach(dimension -> text(dimension.name()));
    for (int column = 0; column < cells.columns().size(); column++) {
      List<String> names = cells.columns().names(column);
      text(names.isEmpty() ? Format.VALUE : String.join(" / ", names));
    }
    endLine();
    for (int row = 0; row < cells.rows().size(); row++) {
      cells.rows().names(row).forEach(this::text);
      for (int column = 0; column < cells.columns().size(); column++) {
        value(cells.value(row, column));
      }
      endLine();
    }
  }

  void writeFilledCells() throws IOException {
    cells.cube().dimensions().stream().map(Dimension::name).forEach(this::text);
    text(Format.VALUE);
    endLine();
    try {
      cells.forEach(this::writeFilledCell);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void writeFilledCell(int row, int column, double number) {
    cells.address(row, column).forEach(this::text);
    value(Double.isNaN(number) ? cells.value(row, column) : Value.of(number));
    try {
      endLine();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void value(Value value) {
    if (value instanceof Value.Numeric number) {
      line.append(Numbers.full(number.value())).append(',');
    } else if (value instanceof Value.Text text) {
      text(text.value());
    } else {
      line.append(value.isError() ? Format.ERROR : "").append(',');
    }
  }

  private void text(String text) {
    String safe = Spreadsheets.isFormula(text) ? "'" + text : text;
    line.append(needsQuotes(safe) ? '"' + safe.replace("\"", "\"\"") + '"' : safe).append(',');
  }

  /** Every field is followed by a comma, of which the last gives way to the line's end. */
  private void endLine() throws IOException {
    line.setLength(Math.max(0, line.length() - 1));
    out.append(line.append('\n'));
    line.setLength(0);
  }

  /** Semicolons and tabs count, since a spreadsheet may split at them and find a formula. */
  private static boolean needsQuotes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ',' || c == '"' || c == ';' || c < ' ') {
        return true;
      }
    }
    return text.startsWith(" ");
  }
}
