package dev.orthant.connectors.model;

import dev.orthant.connectors.csv.CsvRow;
import dev.orthant.connectors.csv.NumberReader;
import dev.orthant.connectors.text.Place;
import dev.orthant.model.Names;
import java.util.LinkedHashMap;
import java.util.Map;

/** Holds an attribute's values until the last row has shown whether they are all numbers. */
final class AttributeColumn {
  private record Entry(String element, String text, Place place) {}

  private final String name;
  private final int column;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  AttributeColumn(String name, int column) {
    this.name = name;
    this.column = column;
  }

  /** Takes a row's value. An element with several parents gives it once, or the same each time. */
  void collect(String element, CsvRow row) {
    // An empty column is an attribute too, so that rules may name it.
    if (row.isEmpty(column) && !entries.isEmpty()) {
      return;
    }
    Entry entry = new Entry(element, row.text(column), row.place());
    Entry earlier = entries.put(Names.fold(element), entry);
    if (earlier != null && !earlier.text().isEmpty() && !earlier.text().equals(entry.text())) {
      throw row.place()
          .refuse(
              "%s of '%s' is '%s' here, but '%s' on line %s"
                  .formatted(name, element, entry.text(), earlier.text(), earlier.place().line()));
    }
  }

  void addTo(DimensionDraft draft, NumberReader numbers) {
    boolean numeric =
        entries.values().stream()
            .map(Entry::text)
            .allMatch(text -> text.isEmpty() || NumberReader.isQuantity(text));
    for (Entry entry : entries.values()) {
      if (numeric && !entry.text().isEmpty()) {
        double number = numbers.read(entry.text(), entry.place().line(), name);
        draft.attribute(entry.element(), name, number, entry.place());
      } else {
        draft.attribute(entry.element(), name, entry.text(), entry.place());
      }
    }
  }
}
