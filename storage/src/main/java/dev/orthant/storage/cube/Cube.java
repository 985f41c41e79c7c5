package dev.orthant.storage.cube;

import dev.orthant.model.Attribute;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.storage.table.Parallel;
import dev.orthant.storage.table.RowBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The stored cells of one cube: numbers in its base cells, and text in its string cells. */
public record Cube(CubeSchema schema, CellTable numbers, CellTable texts) {
  /** Returns a cube with no cells or, for an attribute cube, with the dimension's attributes. */
  public static Cube create(CubeSchema schema, int segmentRows) {
    Cube empty =
        new Cube(
            schema,
            CellTable.ofNumbers(schema, segmentRows),
            CellTable.ofTexts(schema, segmentRows));
    return schema.attributesOf().map(empty::withAttributes).orElse(empty);
  }

  /** Returns the {@code Double} or {@code String} that is stored in a cell, or null. */
  public @Nullable Object get(int[] address) {
    return (schema.base().contains(address) ? numbers : texts).get(address);
  }

  /** Returns the cube with the changes made, in order. They are used up. */
  public Cube with(
      List<CellChanges> changes, CellChanges.DuplicatePolicy duplicates, Parallel parallel) {
    List<RowBuffer> numberRuns = new ArrayList<>();
    List<RowBuffer> textRuns = new ArrayList<>();
    for (CellChanges some : changes) {
      numberRuns.addAll(some.numberRuns());
      textRuns.addAll(some.textRuns());
    }
    return new Cube(
        schema,
        numbers.with(numberRuns, duplicates, parallel),
        texts.with(textRuns, duplicates, parallel));
  }

  private Cube withAttributes(Dimension dimension) {
    CellChanges changes = new CellChanges(this);
    for (Attribute attribute : dimension.attributes()) {
      int[] address = {schema.dimension(0).id(attribute.name()), 0};
      for (int element = 0; element < dimension.size(); element++) {
        address[1] = element;
        Object value = attribute.value(element);
        if (value instanceof String text) {
          changes.set(address, text);
        } else if (value instanceof Double number) {
          changes.set(address, number);
        }
      }
    }
    Parallel inTurn = (count, task) -> IntStream.range(0, count).forEach(task);
    return with(List.of(changes), CellChanges.DuplicatePolicy.SUM, inTurn);
  }
}
