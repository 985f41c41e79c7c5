package dev.orthant.cli.format;

import dev.orthant.CellSet;
import dev.orthant.model.Dimension;
import dev.orthant.model.Hierarchy;
import java.util.BitSet;

/** The names in one label column of a table, each indented beneath those that contain it. */
final class RowLabels {
  private static final String INDENT = "  ";

  private final Dimension dimension;
  private final BitSet shown = new BitSet();
  private final String[] labels;
  private int width;

  RowLabels(CellSet.Axis rows, int level) {
    dimension = rows.dimensions().get(level);
    labels = new String[dimension.size()];
    width = TerminalText.width(heading());
    for (int row = 0; row < rows.size(); row++) {
      shown.set(rows.element(row, level));
    }
    for (int id = shown.nextSetBit(0); id >= 0; id = shown.nextSetBit(id + 1)) {
      labels[id] = INDENT.repeat(depth(id)) + TerminalText.printable(dimension.elementName(id));
      width = Math.max(width, TerminalText.width(labels[id]));
    }
  }

  String heading() {
    return TerminalText.printable(dimension.name());
  }

  String of(int element) {
    return labels[element];
  }

  int width() {
    return width;
  }

  /** Counts only the ancestors in the table, so that a list of peers stays flush left. */
  private int depth(int element) {
    int depth = 0;
    while (dimension.hierarchy().parentCount(element) > 0) {
      element = preferablyShownParent(element);
      depth += shown.get(element) ? 1 : 0;
    }
    return depth;
  }

  private int preferablyShownParent(int element) {
    Hierarchy hierarchy = dimension.hierarchy();
    for (int n = 0; n < hierarchy.parentCount(element); n++) {
      if (shown.get(hierarchy.parent(element, n))) {
        return hierarchy.parent(element, n);
      }
    }
    return hierarchy.parent(element, 0);
  }
}
