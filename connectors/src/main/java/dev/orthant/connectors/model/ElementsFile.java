package dev.orthant.connectors.model;

import dev.orthant.connectors.csv.CsvFile;
import dev.orthant.connectors.csv.CsvRow;
import dev.orthant.model.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** Reads a dimension from a CSV file with a row for each element and parent. */
final class ElementsFile {
  private static final int ABSENT = -1;

  private final CsvFile csv;
  private final DimensionDraft draft;
  private final List<AttributeColumn> attributes = new ArrayList<>();
  private int elementColumn = ABSENT;
  private int parentColumn = ABSENT;
  private int weightColumn = ABSENT;
  private int typeColumn = ABSENT;

  ElementsFile(CsvFile csv, DimensionDraft draft) {
    this.csv = csv;
    this.draft = draft;
    Set<String> seen = new HashSet<>();
    for (int column = 0; column < csv.header().size(); column++) {
      String name = csv.header().get(column);
      if (!name.isEmpty() && !seen.add(Names.fold(name))) {
        throw csv.headerPlace().refuse("there are two columns named '" + name + "'");
      }
      switch (Names.fold(name)) {
        case "" -> {}
        case "element" -> elementColumn = column;
        case "parent" -> parentColumn = column;
        case "weight" -> weightColumn = column;
        case "type" -> typeColumn = column;
        default -> attributes.add(new AttributeColumn(name, column));
      }
    }
    if (elementColumn == ABSENT) {
      throw csv.headerPlace()
          .refuse("the first row must name a column 'element', but has " + csv.header());
    }
  }

  void read(LongConsumer progress) {
    csv.read(progress, this::addRow);
    attributes.forEach(attribute -> attribute.addTo(draft, csv.numbers()));
    csv.numbers().checkUnambiguous();
  }

  private void addRow(CsvRow row) {
    String element = row.text(elementColumn);
    draft.element(element, isString(row), row.place());
    double weight = has(row, weightColumn) ? csv.numbers().read(row, weightColumn, "weight") : 1;
    if (has(row, parentColumn)) {
      draft.link(row.text(parentColumn), element, weight, row.place());
    }
    attributes.forEach(attribute -> attribute.collect(element, row));
  }

  private boolean isString(CsvRow row) {
    if (!has(row, typeColumn)) {
      return false;
    }
    String type = Names.fold(row.text(typeColumn));
    if (!DimensionDraft.TYPES.contains(type)) {
      throw row.place()
          .refuse(
              "the type must be one of %s, but is '%s'; an attribute needs another column name"
                  .formatted(String.join(", ", DimensionDraft.TYPES), row.text(typeColumn)));
    }
    return type.equals("string");
  }

  private static boolean has(CsvRow row, int column) {
    return column != ABSENT && !row.isEmpty(column);
  }
}
