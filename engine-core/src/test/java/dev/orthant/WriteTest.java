package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orthant.model.Dimension;
import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WriteTest extends SalesFixture {
  @ParameterizedTest
  @EnumSource
  void aBaseCellIsSetAndAddedToInEveryMode(Spread spread) {
    List<String> cell = cell("Spain Jan Income");
    write(sales -> sales.add(cell, 5, spread).set(cell, 0.1, spread).add(cell, 0.2, spread));

    assertThat(database.read("Sales", cell)).isEqualTo(Value.of(0.3));
  }

  @ParameterizedTest
  @CsvSource({"49, 1", "1e200, 1e-200", "1e-200, 1e200"})
  void theOnlyFilledCellTakesTheWholeTotal(double before, double after) {
    write(
        sales ->
            sales
                .set(cell("Spain Jan Income"), before)
                .set(cell("Spain Q1 Income"), after, Spread.PROPORTIONAL));

    assertThat(database.read("Sales", cell("Spain Jan Income"))).isEqualTo(Value.of(after));
  }

  @Test
  void aCellThatBecomesZeroIsCleared() {
    write(sales -> sales.set(cell("Spain Jan Income"), -0.0).add(cell("Japan Mar Cost"), -30));

    assertThat(stored(database)).containsExactly("France Jan: 100 60", "France Feb: 200 250");
  }

  @Test
  void everyBaseCellIsWrittenWhateverItsWeight() {
    write(
        sales ->
            sales
                .set(cell("Europe Feb Profit"), 7, Spread.EVERY_BASE_CELL)
                .add(cell("Spain Q1 Cost"), 1, Spread.EVERY_BASE_CELL));

    assertThat(stored(database))
        .containsExactly(
            "France Jan: 100 60",
            "France Feb: 7 7",
            "Spain Jan: 20 1",
            "Spain Feb: 7 8",
            "Spain Mar: null 1",
            "Japan Mar: null 30");
  }

  @Test
  void aLeafOnSeveralPathsIsWrittenOnceAndWeighsTheirSum() {
    database.write(
        transaction -> {
          transaction.addDimension(
              Dimension.builder("Item").total("Pair", "A", "B").total("All", "Pair", "A").build());
          transaction
              .addCube("Stock", "Item")
              .set(cell("All"), 30, Spread.PROPORTIONAL)
              .add(cell("All"), 1, Spread.EVERY_BASE_CELL);
        });

    assertThat(lines(database.query("Stock").rows("Item")))
        .containsExactly("A: 11", "B: 11", "Pair: 22", "All: 33");
  }

  @Test
  void aProportionalWriteScalesTheStoredCellsAndLeavesEmptyOnesEmpty() {
    write(sales -> sales.set(cell("World Jan Profit"), -120, Spread.PROPORTIONAL));

    assertThat(stored(database))
        .containsExactly(
            "France Jan: -200 -120",
            "France Feb: 200 250",
            "Spain Jan: -40 null",
            "Japan Mar: null 30");
  }

  @Test
  void aProportionalAddSeesTheWritesBeforeIt() {
    write(
        sales ->
            sales
                .set(cell("Spain Jan Income"), 300)
                .add(cell("Europe Jan Income"), 200, Spread.PROPORTIONAL));

    assertThat(stored(database)).contains("France Jan: 150 60", "Spain Jan: 450 null");
  }

  @Test
  void aProportionalWriteOverwritesCellsThatCancel() {
    write(
        sales ->
            sales
                .set(cell("Japan Jan Cost"), -30)
                .set(cell("Japan Q1 Cost"), 12, Spread.PROPORTIONAL));

    assertThat(stored(database))
        .endsWith("Japan Jan: null 4", "Japan Feb: null 4", "Japan Mar: null 4");
  }

  @Test
  void zeroClearsEveryBaseCellBeneath() {
    write(
        sales ->
            sales
                .set(cell("Europe Jan Profit"), 0, Spread.PROPORTIONAL)
                .clear(cell("World Q1 Cost")));

    assertThat(stored(database)).containsExactly("France Feb: 200 null");
  }

  @Test
  void writesSeeStoredValuesAndNoRules() {
    write(
        sales ->
            sales
                .addRules("['Japan','Mar','Cost'] = N: 1000")
                .set(cell("France Jan Tax"), 1)
                .set(cell("World Q1 Cost"), 680, Spread.PROPORTIONAL));

    assertThat(stored(database))
        .containsExactly(
            "France Jan: 100 120",
            "France Feb: 200 500",
            "Spain Jan: 20 null",
            "Japan Mar: null 1000");
    assertThat(database.read("Sales", cell("France Jan Tax"))).isEqualTo(Value.of(25));
  }

  @Test
  void textIsSetAndClearedOnItsOwnCellOnly() {
    List<List<String>> notes =
        List.of(cell("World Q1 Note"), cell("Japan Q1 Note"), cell("Japan Jan Note"));
    write(sales -> notes.forEach(note -> sales.set(note, "draft")));
    write(sales -> sales.clear(notes.get(0)).set(notes.get(1), ""));

    assertThat(database.readAll("Sales", notes))
        .containsExactly(Value.NULL, Value.NULL, Value.of("draft"));
  }

  @Test
  void aRefusedWriteChangesNothingEvenIfTheTransactionGoesOn() {
    List<String> before = stored(database);
    write(
        sales -> {
          assertInvalid(() -> sales.set(cell("Europe Jan Cost"), 0), "is consolidated");
          assertInvalid(() -> sales.add(cell("Europe Jan Cost"), 1), "is consolidated");
          assertInvalid(() -> sales.set(cell("France Jan Cost"), "much"), "cannot hold text");
          assertInvalid(() -> sales.set(cell("France Jan Note"), 1), "cannot hold a number");
          assertInvalid(() -> sales.set(cell("France Jan Cost"), Double.NaN), "cannot hold NaN");
          assertInvalid(
              () -> sales.set(cell("Spain Feb Profit"), 1, Spread.PROPORTIONAL), "add up to 0");
          assertRefused(
              () -> sales.addRules("['Cost'] = 1\n['Income'] = ['Cots']"),
              Code.INVALID_RULE,
              "Sales.rules:2");
        });

    assertThat(stored(database)).isEqualTo(before);
    assertThat(database.rules("Sales")).hasSize(1);
  }

  @Test
  void anOverflowRefusesTheWholeTransaction() {
    List<String> before = stored(database);
    List<String> cell = cell("Spain Mar Cost");

    assertInvalid(
        () ->
            write(sales -> sales.clear(cell("France Jan Cost")).set(cell, 1e308).add(cell, 1e308)),
        "Sales[Spain, Mar, Cost] would be too large");
    assertThat(stored(database)).isEqualTo(before);
  }

  @Test
  void attributesAreReadOnly() {
    assertInvalid(() -> database.write(transaction -> transaction.cube("#_Region")), "read-only");
  }

  @Test
  void aVastTotalCannotBeFilledButCanBeScaledAndCleared() {
    List<String> total = cell("All All All");
    database.write(
        transaction -> {
          CubeWriter space = SalesModel.addSpace(transaction, 3, 1000);
          for (Spread spread : List.of(Spread.EVERY_BASE_CELL, Spread.PROPORTIONAL)) {
            assertInvalid(
                () -> space.set(total, 1, spread),
                "would fill 1,000,000,000 base cells, and the limit is 10,000,000");
          }
          space.set(cell("e1 e2 e3"), 1).set(total, 5, Spread.PROPORTIONAL);
        });
    assertThat(lines(SalesModel.baseCellsOfSpace(database))).containsExactly("e1 e2 e3: 5");

    database.write(transaction -> transaction.cube("Space").clear(total));
    assertThat(database.read("Space", total)).isEqualTo(Value.NULL);
  }

  @Test
  void aTransactionThatThrowsCommitsNothing() {
    List<String> before = stored(database);

    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                database.write(
                    transaction -> {
                      SalesModel.addSpace(transaction, 1, 1);
                      transaction.cube("Sales").clear(cell("World Q1 Cost")).addRules("[] = 1");
                      throw new IllegalStateException("second thoughts");
                    }))
        .withMessage("second thoughts");
    assertThat(stored(database)).isEqualTo(before);
    assertThat(database.schema().findDimension("D0")).isEmpty();
  }

  @Test
  void aSnapshotNeverChanges() {
    Snapshot snapshot = database.snapshot();
    List<String> before = stored(snapshot);

    write(sales -> sales.clear(cell("World Q1 Profit")).addRules("['Japan','Jan','Cost'] = 1"));

    assertThat(stored(snapshot)).isEqualTo(before);
    assertThat(snapshot.rules("Sales")).hasSize(1);
    assertThat(stored(database)).containsExactly("Japan Jan: null 1");
  }

  @Test
  void aTransactionIsNeitherNestedNorUsedAfterItsEnd() {
    AtomicReference<CubeWriter> leaked = new AtomicReference<>();
    write(leaked::set);

    assertThatIllegalStateException()
        .isThrownBy(() -> leaked.get().clear(cell("Spain Jan Income")))
        .withMessageContaining("has ended");
    assertThatIllegalStateException()
        .isThrownBy(() -> write(outer -> write(inner -> {})))
        .withMessageContaining("inside another");
  }

  private static void assertInvalid(ThrowingCallable write, String message) {
    assertRefused(write, Code.INVALID_WRITE, message);
  }
}
