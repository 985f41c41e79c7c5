package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.edit;
import static dev.orthant.SalesModel.read;
import static dev.orthant.SalesModel.set;
import static dev.orthant.model.OrthantException.Code.CONFLICT;
import static dev.orthant.model.OrthantException.Code.INVALID_MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.rules.Value;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds and stored zeros survive edits, undo and sandboxes. */
class HoldsThroughChangesTest {
  private final Database database = SalesModel.open();

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void bothFollowAnEdit() {
    write(
        database,
        sales ->
            sales.storeZeros(true).set(cell("Spain Feb Cost"), 0).hold(cell("Europe Jan Income")));

    edit(
        database,
        "Region",
        region ->
            region
                .rename("Europe", "EU")
                .add("Madrid", "Spain")
                .moveCells("Spain", "Madrid")
                .placeAfter("France", "Japan"));
    set(database, "Japan Feb Cost", 0);
    set(database, "France Jan Income", 70);

    assertThat(database.holds("Sales")).containsExactly(cell("EU Jan Income"));
    assertThat(read(database, "Madrid Jan Income")).isEqualTo(50);
    assertThat(database.read("Sales", cell("Madrid Feb Cost"))).isEqualTo(Value.of(0));
    assertThat(database.read("Sales", cell("Japan Feb Cost"))).isEqualTo(Value.of(0));
  }

  @Test
  void anEditMayNotChangeOrRemoveAHeldCell() {
    write(database, sales -> sales.hold(cell("Europe Jan Income")));
    String held = "Sales[Europe, Jan, Income] is held";

    assertRefused(
        () -> edit(database, "Region", region -> region.remove("Europe")), INVALID_MODEL, held);
    assertRefused(
        () -> edit(database, "Region", region -> region.unlink("Europe", "Spain")),
        INVALID_MODEL,
        held);
    assertRefused(
        () -> edit(database, "Month", month -> month.moveCells("Feb", "Jan")), INVALID_MODEL, held);
  }

  @Test
  void bothAreUndoneAndRedone() {
    write(database, sales -> sales.storeZeros(true).hold(cell("Europe Jan Income")));

    database.undo();
    assertThat(database.holds("Sales")).isEmpty();
    assertThat(storesZeros()).isFalse();

    database.redo();
    assertThat(database.holds("Sales")).containsExactly(cell("Europe Jan Income"));
    assertThat(storesZeros()).isTrue();
  }

  @Test
  void aPublishMergesThoseOfBothSides() {
    write(database, sales -> sales.hold(cell("France Jan Cost")).hold(cell("France Feb Cost")));
    Sandbox sandbox = database.sandbox();
    write(
        sandbox,
        sales ->
            sales
                .release(cell("France Jan Cost"))
                .hold(cell("Spain Jan Income"))
                .storeZeros(true)
                .set(cell("France Jan Cost"), 0));
    write(database, sales -> sales.hold(cell("Japan Mar Cost")));
    edit(database, "Region", region -> region.placeAfter("France", "Japan"));

    sandbox.publish("", "");

    assertThat(database.holds("Sales"))
        .containsExactly(cell("France Feb Cost"), cell("Japan Mar Cost"), cell("Spain Jan Income"));
    assertThat(database.read("Sales", cell("France Jan Cost"))).isEqualTo(Value.of(0));
  }

  @Test
  void publishingTheEndOfStoredZerosClearsThoseOfTheBase() {
    write(database, sales -> sales.storeZeros(true));
    Sandbox sandbox = database.sandbox();
    write(sandbox, sales -> sales.storeZeros(false));
    set(database, "Japan Jan Cost", 0);

    sandbox.publish("", "");

    assertThat(database.read("Sales", cell("Japan Jan Cost"))).isEqualTo(Value.NULL);
    assertThat(storesZeros()).isFalse();
  }

  @Test
  void aPublishOrARevertMayNotChangeAHeldValue() {
    Sandbox sandbox = database.sandbox();
    set(sandbox, "Spain Jan Income", 40);
    Commit earlier = set(database, "Japan Jan Income", 5);
    write(database, sales -> sales.hold(cell("World Q1 Income")));
    String held = "Sales[World, Q1, Income] is held";

    assertRefused(() -> sandbox.publish("", "", Sandbox.OnConflict.KEEP_SANDBOX), CONFLICT, held);
    assertRefused(
        () -> database.write(transaction -> transaction.revert(earlier.number())), CONFLICT, held);

    set(sandbox, "France Jan Income", 80);
    sandbox.publish("", "");
    assertThat(read(database, "World Q1 Income")).isEqualTo(325);
  }

  @Test
  void aPublishMayNotChangeAValueThatBothSidesHold() {
    Sandbox changing = database.sandbox();
    write(changing, sales -> sales.set(cell("Spain Jan Income"), 5).hold(cell("Spain Jan Income")));
    Sandbox keeping = database.sandbox();
    write(keeping, sales -> sales.hold(cell("France Jan Cost")));
    write(
        database,
        sales ->
            sales
                .hold(cell("Spain Jan Income"))
                .set(cell("France Jan Cost"), 1)
                .hold(cell("France Jan Cost")));

    assertRefused(() -> changing.publish("", ""), CONFLICT, "Sales[Spain, Jan, Income] is held");
    assertRefused(() -> keeping.publish("", ""), CONFLICT, "Sales[France, Jan, Cost] is held");
  }

  @Test
  void aSandboxMayReleaseChangeAndHoldAgain() {
    write(database, sales -> sales.hold(cell("Spain Jan Income")));
    Sandbox sandbox = database.sandbox();
    write(
        sandbox,
        sales ->
            sales
                .release(cell("Spain Jan Income"))
                .set(cell("Spain Jan Income"), 5)
                .hold(cell("Spain Jan Income")));
    set(database, "Japan Jan Cost", 1);

    sandbox.publish("", "");

    assertThat(read(database, "Spain Jan Income")).isEqualTo(5);
    assertThat(database.holds("Sales")).containsExactly(cell("Spain Jan Income"));
  }

  @Test
  void aPreviewMakesNoCommit() {
    WriteResult result =
        database.preview("Sales", CellWrite.set(cell("World Q1 Cost"), 9).spread(Spread.EVENLY));

    assertThat(result.cells()).isEqualTo(9);
    assertThat(database.lastCommit().number()).isEqualTo(1);
    assertThat(read(database, "World Q1 Cost")).isEqualTo(340);
  }

  private boolean storesZeros() {
    try (Sandbox trial = database.sandbox()) {
      set(trial, "Japan Feb Cost", 0);
      return !trial.read("Sales", cell("Japan Feb Cost")).isNull();
    }
  }

  private static void write(Workspace workspace, Consumer<CubeWriter> writes) {
    workspace.write(transaction -> writes.accept(transaction.cube("Sales")));
  }
}
