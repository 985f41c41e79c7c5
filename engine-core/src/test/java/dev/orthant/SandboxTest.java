package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.edit;
import static dev.orthant.SalesModel.read;
import static dev.orthant.SalesModel.set;
import static dev.orthant.model.OrthantException.Code.CLOSED;
import static dev.orthant.model.OrthantException.Code.CONFLICT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.Sandbox.OnConflict;
import dev.orthant.rules.Value;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SandboxTest {
  private final Database database = SalesModel.open();
  private final Sandbox sandbox = database.sandbox();

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void neitherSideSeesTheOther() {
    set(sandbox, "Spain Jan Income", 40);
    setRule(sandbox, "['Tax'] = N: ['Income'] / 2");
    set(database, "Japan Jan Income", 80);

    assertThat(read(sandbox, "World Jan Tax")).isEqualTo(70);
    assertThat(read(sandbox.base(), "World Jan Tax")).isEqualTo(30);
    assertThat(read(database, "World Jan Tax")).isEqualTo(50);
  }

  @Test
  void aDroppedSandboxLeavesNothing() {
    set(sandbox, "Spain Jan Income", 40);
    sandbox.close();

    assertThat(read(database, "Spain Jan Income")).isEqualTo(20);
    assertRefused(() -> read(sandbox, "Spain Jan Income"), CLOSED, "closed");
    assertRefused(() -> sandbox.publish("", ""), CLOSED, "closed");
  }

  @Test
  void compareListsWhatDiffers() {
    set(sandbox, "France Jan Cost", 1);
    set(sandbox, "France Jan Cost", 60);
    set(sandbox, "Spain Jan Income", 40);
    edit(
        sandbox,
        "Region",
        region -> region.rename("Spain", "Iberia").dropCells("Japan").remove("Japan"));

    ChangeSet changes = sandbox.compare();

    assertThat(changes.dimensions()).containsExactly("Region");
    assertThat(changes.rules()).isEmpty();
    assertThat(changes.cells())
        .containsExactly(
            new ChangedCell("Sales", cell("Japan Mar Cost"), Value.of(30), Value.NULL),
            new ChangedCell("Sales", cell("Iberia Jan Income"), Value.of(20), Value.of(40)));
  }

  @Test
  void publishKeepsTheChangesOfBothSides() {
    set(sandbox, "Spain Jan Income", 40);
    set(sandbox, "France Jan Income", 0);
    set(sandbox, "France Jan Cost", 5);
    setRule(sandbox, "['Tax'] = N: ['Income'] / 2");
    set(database, "Japan Jan Income", 80);
    set(database, "France Jan Cost", 5);

    Commit commit = sandbox.publish("planner", "half");

    assertThat(commit).isEqualTo(new Commit(4, commit.time(), "planner", "half"));
    assertThat(read(database, "World Jan Tax")).isEqualTo(60);
    assertRefused(() -> set(sandbox, "Spain Jan Income", 1), CLOSED, "closed");
  }

  @Test
  void conflictsAreReportedAndChangeNothing() {
    disagree();

    assertThat(sandbox.conflicts())
        .extracting(Conflict::kind)
        .containsExactly(Conflict.Kind.CELL, Conflict.Kind.RULES);
    assertRefused(
        () -> sandbox.publish("", ""),
        CONFLICT,
        "Sales[Spain, Jan, Income] was 20, and is 40 on one side and 50 on the other");
    assertThat(read(database, "World Jan Tax")).isEqualTo(450);
    assertThat(read(sandbox, "World Jan Tax")).isEqualTo(282);
  }

  @Test
  void theBaseCanWinConflicts() {
    disagree();
    sandbox.publish("", "", OnConflict.KEEP_BASE);

    assertThat(read(database, "World Jan Tax")).isEqualTo(3 * 151);
  }

  @Test
  void theSandboxCanWinConflictsThoughItHasEditedADimension() {
    disagree();
    edit(sandbox, "Region", region -> region.placeAfter("France", "Japan"));
    set(database, "France Jan Income", 10);
    sandbox.publish("", "", OnConflict.KEEP_SANDBOX);

    assertThat(read(database, "World Jan Tax")).isEqualTo(2 * 51);
  }

  @Test
  void publishFollowsTheBasesRenames() {
    set(sandbox, "Spain Jan Income", 40);
    setRule(sandbox, "['Tax'] = N: ['Income'] / 2");
    edit(
        database,
        "Region",
        region -> region.rename("Spain", "Iberia").add("Spain").placeBefore("Spain", "France"));
    edit(database, "Measure", measure -> measure.rename("Income", "Sales"));

    sandbox.publish("", "");

    assertThat(read(database, "Iberia Jan Tax")).isEqualTo(20);
    assertThat(read(database, "Spain Jan Tax")).isZero();
  }

  @Test
  void aCellThatHasLostItsPlaceIsAConflict() {
    set(sandbox, "Spain Feb Income", 40);
    set(sandbox, "Japan Feb Income", 1);
    edit(database, "Region", region -> region.add("Madrid", "Spain").moveCells("Spain", "Madrid"));

    assertRefused(
        () -> sandbox.publish("", "", OnConflict.KEEP_SANDBOX),
        CONFLICT,
        "Sales[Spain, Feb, Income] was changed");

    sandbox.publish("", "", OnConflict.KEEP_BASE);
    assertThat(read(database, "World Feb Income")).isEqualTo(201);
  }

  @Test
  void aRuleThatNamesARemovedElementIsAConflict() {
    setRule(sandbox, "['Tax'] = N: ['Mar', 'Income']");
    edit(database, "Month", month -> month.dropCells("Mar").remove("Mar"));

    assertRefused(() -> sandbox.publish("", ""), CONFLICT, "names 'Mar'");
  }

  @Test
  void onlyOneSideMayEditDimensions() {
    edit(sandbox, "Month", month -> month.add("Apr"));
    edit(database, "Month", month -> month.add("May"));

    assertThat(sandbox.conflicts()).extracting(Conflict::kind).containsExactly(Conflict.Kind.MODEL);
  }

  @Test
  void aSandboxHasItsOwnUndoAndItsOwnSandboxes() {
    assertThat(sandbox.undo()).isEmpty();
    Sandbox inner = sandbox.sandbox();
    set(inner, "Spain Jan Income", 40);
    inner.publish("", "");

    assertThat(read(sandbox, "Spain Jan Income")).isEqualTo(40);
    assertThat(read(database, "Spain Jan Income")).isEqualTo(20);
    assertThat(sandbox.undo()).isPresent();
    assertThat(sandbox.compare().cubes()).isEmpty();
  }

  private void disagree() {
    set(sandbox, "Spain Jan Income", 40);
    set(sandbox, "Japan Jan Income", 1);
    setRule(sandbox, "['Tax'] = N: ['Income'] * 2");
    set(database, "Spain Jan Income", 50);
    setRule(database, "['Tax'] = N: ['Income'] * 3");
  }

  private static void setRule(Workspace workspace, String rule) {
    workspace.write(transaction -> transaction.editRules("Sales").replaceAll(rule));
  }
}
