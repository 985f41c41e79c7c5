package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.edit;
import static dev.orthant.SalesModel.read;
import static dev.orthant.SalesModel.set;
import static dev.orthant.model.OrthantException.Code.CONFLICT;
import static dev.orthant.model.OrthantException.Code.INVALID_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Undo, redo, revert, the history of a cell, and listeners. */
class HistoryTest {
  private final Database database = SalesModel.open();

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void undoAndRedoAreCommitsThatWalkThroughEveryKindOfChange() {
    set(database, "Spain Jan Income", 40);
    edit(database, "Region", region -> region.dropCells("Spain").remove("Spain"));
    database.write(transaction -> transaction.editRules("Sales").remove(0));
    database.write(transaction -> transaction.note("changes nothing"));

    assertThat(database.undo("planner"))
        .hasValueSatisfying(
            commit ->
                assertThat(commit)
                    .isEqualTo(new Commit(6, commit.time(), "planner", "Undo commit 4")));
    assertThat(read(database, "World Jan Tax")).isEqualTo(25);
    database.undo();
    assertThat(read(database, "World Jan Tax")).isEqualTo(35);
    database.undo();
    assertThat(read(database, "World Jan Tax")).isEqualTo(30);
    database.undo();
    assertThat(database.schema().cubes()).isEmpty();
    assertThat(database.undo()).isEmpty();

    assertThat(count(database::redo)).isEqualTo(4);
    assertThat(database.rules("Sales")).isEmpty();
    assertThat(read(database, "World Jan Income")).isEqualTo(100);
  }

  @Test
  void aChangeEndsRedo() {
    set(database, "Spain Jan Income", 40);
    database.undo();
    set(database, "Japan Jan Income", 1);

    assertThat(database.redo()).isEmpty();
  }

  @Test
  void theLastThousandCommitsCanBeUndone() {
    for (int value = 1; value <= 1010; value++) {
      set(database, "Spain Jan Income", value);
    }

    assertThat(database.history("Sales", cell("Spain Jan Income"))).hasSize(1000);
    assertThat(count(database::undo)).isEqualTo(1000);
    assertThat(read(database, "Spain Jan Income")).isEqualTo(10);
    assertThat(count(database::redo)).isEqualTo(1000);
    assertRefused(
        () -> database.write(transaction -> transaction.revert(2)),
        INVALID_WRITE,
        "not among the recent");
  }

  @Test
  void fewerAreKeptWhenTheyTakeTooMuchMemory() {
    try (Database small = Orthant.inMemory(Settings.defaults().withMemoryLimit(8 << 20))) {
      small.write(transaction -> SalesModel.addSpace(transaction, 2, 200));
      for (int round = 0; round < 10; round++) {
        Random random = new Random(round);
        small.write(
            transaction -> {
              BulkLoad load = transaction.cube("Space").load(BulkLoad.Duplicates.REFUSE);
              BulkLoad.Appender cells = load.appender();
              for (int n = 0; n < 40_000; n++) {
                cells.add(new int[] {n / 200, n % 200}, random.nextDouble(), n);
              }
              load.finish();
            });
      }

      assertThat(small.history("Space", cell("All All")).get(0).after())
          .isEqualTo(small.read("Space", "All", "All"));
      assertThat(count(small::undo)).isBetween(1L, 4L);
    }
  }

  @Test
  void revertTakesBackOneCommitAndKeepsLaterOnes() {
    Commit first = set(database, "Spain Jan Income", 40);
    Commit renaming = edit(database, "Region", region -> region.rename("Spain", "Iberia"));
    Commit second = set(database, "Japan Jan Income", 1);
    set(database, "Japan Jan Income", 2);

    database.write(transaction -> transaction.revert(first.number()));
    assertThat(read(database, "Iberia Jan Income")).isEqualTo(20);

    database.write(transaction -> transaction.revert(renaming.number()));
    assertThat(read(database, "Spain Jan Income")).isEqualTo(20);
    assertThat(read(database, "Japan Jan Income")).isEqualTo(2);

    assertRefused(
        () -> database.write(transaction -> transaction.revert(second.number())),
        CONFLICT,
        "Sales[Japan, Jan, Income]");
  }

  @Test
  void aCellsHistoryNamesItsCommitsAcrossRenames() {
    Commit created = database.lastCommit();
    Commit raised =
        database.write(
            transaction ->
                transaction
                    .author("planner")
                    .note("raise")
                    .cube("Sales")
                    .set(cell("Spain Jan Income"), 40));
    set(database, "Japan Jan Income", 7);
    Commit other = set(database, "France Jan Income", 1);
    edit(
        database,
        "Region",
        region -> region.rename("Spain", "Iberia").add("Spain").placeBefore("Spain", "France"));
    Commit cleared = set(database, "Iberia Jan Income", 0);

    assertThat(raised).isEqualTo(new Commit(2, raised.time(), "planner", "raise"));
    assertThat(database.history("Sales", cell("Iberia Jan Income")))
        .containsExactly(
            new CellRevision(cleared, Value.of(40), Value.NULL),
            new CellRevision(raised, Value.of(20), Value.of(40)),
            new CellRevision(created, Value.NULL, Value.of(20)));
    assertThat(database.history("Sales", cell("Spain Jan Income"))).isEmpty();
    assertThat(database.history("Sales", cell("Europe Jan Income")))
        .containsExactly(
            new CellRevision(cleared, Value.of(41), Value.of(1)),
            new CellRevision(other, Value.of(140), Value.of(41)),
            new CellRevision(raised, Value.of(120), Value.of(140)),
            new CellRevision(created, Value.NULL, Value.of(120)));
  }

  @Test
  void aListenerHearsWhatEachCommitTouched() {
    List<ChangeSet> heard = new ArrayList<>();
    Subscription subscription = database.listen((commit, changes) -> heard.add(changes));
    set(database, "Spain Jan Income", 40);
    edit(database, "Measure", measure -> measure.rename("Tax", "Duty"));
    database.undo();
    subscription.close();
    database.undo();

    assertThat(heard).extracting(ChangeSet::cubes).containsOnly(List.of("Sales")).hasSize(3);
    assertThat(heard)
        .extracting(ChangeSet::rules)
        .containsExactly(List.of(), List.of("Sales"), List.of("Sales"));
    assertThat(heard.get(0).cells())
        .containsExactly(
            new ChangedCell("Sales", cell("Spain Jan Income"), Value.of(20), Value.of(40)));
    assertThat(heard.get(1).dimensions()).containsExactly("Measure");
    assertThat(heard.get(1).cells()).isEmpty();
  }

  @Test
  void aListenerMayWriteOrFailWithoutUpsettingOthers() {
    List<Long> heard = new ArrayList<>();
    Subscription failing =
        database.listen(
            (commit, changes) -> {
              if (commit.number() == 2) {
                set(database, "Japan Jan Income", read(database, "Spain Jan Income"));
                throw new IllegalStateException("broken");
              }
            });
    database.listen((commit, changes) -> heard.add(commit.number()));

    set(database, "Spain Jan Income", 40);

    assertThat(heard).containsExactly(2L, 3L);
    assertThat(read(database, "Japan Jan Income")).isEqualTo(40);
    assertThat(failing.failure().map(Throwable::getMessage)).hasValue("broken");
  }

  private static long count(Supplier<Optional<Commit>> step) {
    return Stream.generate(step).takeWhile(Optional::isPresent).count();
  }
}
