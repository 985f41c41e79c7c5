package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A query that would run for minutes is stopped, and does the database no harm. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
  private static final Duration SOON = Duration.ofMillis(50);

  private final Database database = SalesModel.open();

  @AfterEach
  void close() {
    database.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theTimeLimitStopsAQueryAndARead(int threads) {
    addBillionsOfCells("RAND()");
    Snapshot hurried = database.with(database.settings().withThreads(threads).withTimeLimit(SOON));

    assertRefused(hurried.query("Space")::run, Code.TIME_LIMIT, "time limit of 0.05 s");
    assertRefused(
        () -> hurried.read("Space", cell("All All All All")), Code.TIME_LIMIT, "time limit");
    assertStillWorks();
  }

  @Test
  void theMemoryLimitCoversALongPage() {
    addBillionsOfCells("2");
    Snapshot frugal = database.with(database.settings().withMemoryLimit(50_000_000));

    assertRefused(
        SalesModel.baseCellsOfSpace(frugal).page(0, 5_000_000)::run,
        Code.MEMORY_LIMIT,
        "memory limit");
  }

  @Test
  void theMemoryLimitCoversLongTexts() {
    addBillionsOfCells("LEN(REPT(!'D0', 100000))");
    Snapshot frugal = database.with(database.settings().withMemoryLimit(5_000_000));

    assertRefused(frugal.query("Space")::run, Code.MEMORY_LIMIT, "memory limit");
  }

  @Test
  void targetsThatCutAQueryIntoTooManyAreasAreRefused() {
    SplittableRandom random = new SplittableRandom(1);
    String rules =
        IntStream.range(0, 300)
            .mapToObj(
                n ->
                    "['D%d':'e%d', 'D%d':'e%d'] = B: 1"
                        .formatted(n % 3, random.nextInt(99), 3 + n / 3 % 3, random.nextInt(99)))
            .collect(Collectors.joining("\n"));
    database.write(transaction -> SalesModel.addSpace(transaction, 6, 99).addRules(rules));

    assertRefused(database.query("Space")::run, Code.TOO_MANY_CELLS, "cross each other");
  }

  @Test
  void aPageFarIntoAFullResultIsFoundByCounting() {
    database.write(transaction -> SalesModel.addSpace(transaction, 7, 999).addRules("[] = B: 2"));
    long lastOfFirstElement = 999L * 999 * 999 * 999 * 999 * 999 - 1;

    assertThat(SalesModel.lines(SalesModel.baseCellsOfSpace(database).page(lastOfFirstElement, 2)))
        .containsExactly("e0 e998 e998 e998 e998 e998 e998: 2", "e1 e0 e0 e0 e0 e0 e0: 2");
  }

  @Test
  void theTimeLimitStopsASearchForRowsThatNeverPass() {
    addBillionsOfCells("1");
    Snapshot hurried = database.with(database.settings().withTimeLimit(SOON));

    assertRefused(
        SalesModel.baseCellsOfSpace(hurried).having(number -> number > 1).page(0, 1)::run,
        Code.TIME_LIMIT,
        "time limit");
  }

  @Test
  void theTimeLimitStopsACalculationThatGoesCellByCell() {
    addBillionsOfCells(
        "PALO.DATA(\"\", \"Sales\", TRIM(IF(RAND() < 0.5, \"Spain\", \"Japan\")), \"Jan\", \"Income\")");
    Snapshot hurried = database.with(database.settings().withTimeLimit(SOON));

    assertRefused(
        hurried.query("Space").where("D0", "e0").where("D1", "e0")::run,
        Code.TIME_LIMIT,
        "time limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "RAND()"})
  void theMemoryLimitRefusesAResultThatIsTooLarge(String formula) {
    addBillionsOfCells(formula);
    Query all =
        SalesModel.baseCellsOfSpace(database.with(database.settings().withMemoryLimit(50_000_000)));

    assertRefused(all::run, Code.MEMORY_LIMIT, "memory limit of 50,000,000 bytes");
    assertRefused(all.top(1)::run, Code.MEMORY_LIMIT, "memory limit");
    assertThat(all.page(0, 10).run().filledCells()).isEqualTo(10);
    assertStillWorks();
  }

  @Test
  void emptyRowsCountAgainstTheMemoryLimit() {
    database.write(transaction -> SalesModel.addSpace(transaction, 4, 1000));

    assertRefused(
        SalesModel.baseCellsOfSpace(database).includeEmpty()::run,
        Code.MEMORY_LIMIT,
        "memory limit");
  }

  @Test
  void aHopelessCalculationIsRefusedBeforeItStarts() {
    database.write(
        transaction -> SalesModel.addSpace(transaction, 4, 1000).addRules("[] = N: RAND()"));

    assertRefused(database.query("Space")::run, Code.TOO_MANY_CELLS, "about 1.0e+12 cells");
  }

  @Test
  void aCancellationStopsItsQueriesAndNoOthers() {
    addBillionsOfCells("RAND()");
    Cancellation cancellation = new Cancellation();
    Query endless = database.query("Space").cancelledBy(cancellation);

    soon(cancellation::cancel);

    assertRefused(endless::run, Code.CANCELLED, "cancelled");
    assertRefused(profit().cancelledBy(cancellation)::run, Code.CANCELLED, "cancelled");
    assertStillWorks();
  }

  @Test
  void anInterruptStopsAQueryAndStaysSet() {
    addBillionsOfCells("RAND()");

    soon(Thread.currentThread()::interrupt);

    assertRefused(database.query("Space")::run, Code.CANCELLED, "cancelled");
    assertThat(Thread.interrupted()).isTrue();
    assertStillWorks();
  }

  @Test
  void aTimeLimitBeyondTheRangeOfTheClockIsNoLimit() {
    Settings patient = database.settings().withTimeLimit(Duration.ofSeconds(Long.MAX_VALUE));

    assertThat(database.with(patient).read("Sales", cell("World Q1 Tax"))).isEqualTo(Value.of(80));
  }

  @Test
  void aClosedDatabaseRefusesReadsAndWrites() {
    Snapshot snapshot = database.snapshot();
    Query query = profit();
    CellSet result = query.run();

    database.close();

    assertRefused(query::run, Code.CLOSED, "the database is closed");
    assertRefused(query::explain, Code.CLOSED, "closed");
    assertRefused(() -> snapshot.read("Sales", cell("Spain Jan Income")), Code.CLOSED, "closed");
    assertRefused(() -> database.write(transaction -> {}), Code.CLOSED, "closed");
    assertThat(result.number(0, 0)).isEqualTo(-20);
  }

  private void addBillionsOfCells(String formula) {
    database.write(
        transaction -> SalesModel.addSpace(transaction, 4, 500).addRules("[] = N: " + formula));
  }

  private Query profit() {
    return database.query("Sales").where("Measure", "Profit");
  }

  private void assertStillWorks() {
    database.write(transaction -> transaction.cube("Sales").add(cell("Japan Jan Income"), 21));
    assertThat(lines(profit())).containsExactly(": 1");
  }

  private static void soon(Runnable action) {
    CompletableFuture.delayedExecutor(SOON.toMillis(), TimeUnit.MILLISECONDS).execute(action);
  }
}
