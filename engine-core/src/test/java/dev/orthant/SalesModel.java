package dev.orthant;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionEditor;
import dev.orthant.model.OrthantException;
import dev.orthant.model.OrthantException.Code;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A cube that is small enough to check in one's head, and spaces far too large to enumerate. */
final class SalesModel {
  private SalesModel() {}

  /** Opens a database with the cube Sales by Region, Month and Measure, in tiny segments. */
  static Database open() {
    Database database = Orthant.inMemory(Settings.defaults().withThreads(3).withSegmentRows(2));
    database.write(
        transaction -> {
          transaction.addDimension(
              Dimension.builder("Region")
                  .total("Europe", "France", "Spain")
                  .total("World", "Europe", "Japan")
                  .attribute("Europe", "Currency", "EUR")
                  .attribute("Japan", "Currency", "JPY")
                  .attribute("France", "Stores", 12)
                  .build());
          transaction.addDimension(
              Dimension.builder("Month").total("Q1", "Jan", "Feb", "Mar").build());
          transaction.addDimension(
              Dimension.builder("Measure")
                  .element("Income")
                  .element("Cost")
                  .element("Tax")
                  .stringElement("Note")
                  .child("Profit", "Income", 1)
                  .child("Profit", "Cost", -1)
                  .build());
          transaction
              .addCube("Sales", "Region", "Month", "Measure")
              .set(cell("France Jan Income"), 100)
              .set(cell("France Jan Cost"), 60)
              .set(cell("France Feb Income"), 200)
              .set(cell("France Feb Cost"), 250)
              .set(cell("Spain Jan Income"), 20)
              .set(cell("Japan Mar Cost"), 30)
              .addRules("['Tax'] = N: ['Income'] / 4");
        });
    return database;
  }

  /** Adds the cube Space by D0, D1 and so on, each with leaves e0, e1 and so on beneath All. */
  static CubeWriter addSpace(Transaction transaction, int dimensions, int leaves) {
    List<String> names = numbered("D", dimensions);
    String[] elements = numbered("e", leaves).toArray(String[]::new);
    names.forEach(
        name -> transaction.addDimension(Dimension.builder(name).total("All", elements).build()));
    return transaction.addCube("Space", names);
  }

  /** Nests the leaves of all of Space's dimensions on the rows. */
  static Query baseCellsOfSpace(Snapshot snapshot) {
    Query query = snapshot.query("Space");
    for (Dimension dimension : snapshot.schema().cube("Space").dimensions()) {
      query = query.rows(Selection.leaves(dimension.name(), "All"));
    }
    return query;
  }

  static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(n -> prefix + n).toList();
  }

  static List<String> cell(String elements) {
    return List.of(elements.split(" ", -1));
  }

  static Commit set(Workspace workspace, String cell, double value) {
    return workspace.write(transaction -> transaction.cube("Sales").set(cell(cell), value));
  }

  /** Returns a cell of Sales, or 0 if it is null. */
  static double read(Snapshot snapshot, String cell) {
    return snapshot.read("Sales", cell(cell)).encoded() + 0.0;
  }

  static Commit edit(Workspace workspace, String dimension, Consumer<DimensionEditor> edits) {
    return workspace.write(transaction -> transaction.editDimension(dimension, edits));
  }

  /** Runs a query and returns its rows, such as {@code France Jan: 100 null}. */
  static List<String> lines(Query query) {
    CellSet cells = query.run();
    return IntStream.range(0, cells.rows().size())
        .mapToObj(
            row ->
                IntStream.range(0, cells.columns().size())
                    .mapToObj(column -> " " + cells.value(row, column))
                    .collect(
                        Collectors.joining(
                            "", String.join(" ", cells.rows().names(row)) + ":", "")))
        .toList();
  }

  static void assertRefused(ThrowingCallable call, Code code, String message) {
    assertThatExceptionOfType(OrthantException.class)
        .isThrownBy(call)
        .withMessageContaining(message)
        .extracting(OrthantException::code)
        .isEqualTo(code);
  }
}
