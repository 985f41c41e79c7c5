package dev.orthant.cli.format;

import dev.orthant.CellSet;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;

/** The messages of a table's error cells: each once, with the first cell that has it. */
final class ErrorNotes {
  private static final int MOST_MESSAGES = 20;

  private record Note(int row, int column, int cells) {}

  private final Map<String, Note> notes = new LinkedHashMap<>();
  private int cellsLeftOut;

  void add(int row, int column, String message) {
    if (notes.size() == MOST_MESSAGES && !notes.containsKey(message)) {
      cellsLeftOut++;
    } else {
      notes.merge(
          message,
          new Note(row, column, 1),
          (first, next) -> new Note(first.row(), first.column(), first.cells() + 1));
    }
  }

  void write(CellSet cells, Writer out) throws IOException {
    out.write(notes.isEmpty() ? "" : "\n");
    for (Map.Entry<String, Note> entry : notes.entrySet()) {
      Note note = entry.getValue();
      String others = note.cells() == 1 ? "" : " and " + (note.cells() - 1) + " more";
      String line =
          "%s in %s%s: %s"
              .formatted(
                  Format.ERROR, cells.address(note.row(), note.column()), others, entry.getKey());
      out.write(TerminalText.printable(line) + "\n");
    }
    if (cellsLeftOut > 0) {
      out.write(Format.ERROR + " in " + cellsLeftOut + " more; --format json has every message\n");
    }
  }
}
