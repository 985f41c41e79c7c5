package dev.orthant;

import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.rules.Value;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConcurrencyTest {
  private static final int SIDE = 30;
  private static final List<String> TOTAL = cell("All All");

  private final Database database =
      Orthant.inMemory(Settings.defaults().withThreads(3).withSegmentRows(16));
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @BeforeEach
  void fillEveryCellWithTen() {
    database.write(
        transaction ->
            SalesModel.addSpace(transaction, 2, SIDE).set(TOTAL, 10, Spread.EVERY_BASE_CELL));
  }

  @AfterEach
  void close() {
    threads.shutdownNow();
    database.close();
  }

  @Test
  void readersSeeAConstantTotalWhileAWriterMovesAmounts() throws Exception {
    CountDownLatch reading = new CountDownLatch(3);
    Future<?> writer =
        threads.submit(
            () -> {
              Random random = new Random(1);
              while (reading.getCount() > 0 && !Thread.currentThread().isInterrupted()) {
                double amount = random.nextInt(1, 2000) / 100.0;
                write(space -> space.add(anyCell(random), -amount).add(anyCell(random), amount));
              }
            });

    together(
        3,
        reader -> {
          Set<Value> seen = new HashSet<>();
          while (seen.size() < 20 && !writer.isDone()) {
            List<Value> values = database.readAll("Space", List.of(TOTAL, cell("e0 All")));
            assertThat(values.get(0)).isEqualTo(Value.of(10 * SIDE * SIDE));
            seen.add(values.get(1));
          }
          reading.countDown();
        });
    writer.get();
  }

  @Test
  void aReaderNeitherWaitsForAWriterNorSeesItsWork() {
    write(
        space -> {
          space.set(TOTAL, 1, Spread.PROPORTIONAL);
          assertThat(
                  CompletableFuture.supplyAsync(() -> database.read("Space", TOTAL), threads)
                      .join())
              .isEqualTo(Value.of(10 * SIDE * SIDE));
        });
  }

  @Test
  void writersTakeTurnsAndLoseNothing() throws Exception {
    together(
        4,
        writer ->
            IntStream.range(0, 100).forEach(n -> write(space -> space.add(cell("e3 e4"), 1))));

    assertThat(database.read("Space", "e3", "e4")).isEqualTo(Value.of(410));
  }

  @Test
  void manyThreadsGetTheAnswersOfTheirOwnQueries() throws Exception {
    write(
        space -> space.addRules("['D1':'e0'] = N: ['D1':'e1'] * PALO.EINDEX(\"\", \"D0\", !'D0')"));

    together(
        8,
        thread -> {
          for (int round = 0; round < SIDE; round++) {
            int leaf = (thread + round) % SIDE;
            Query query = database.query("Space").rows(Selection.of("D0", "e" + leaf, "All"));
            int others = 10 * (SIDE - 1);
            assertThat(lines(query))
                .containsExactly(
                    "e" + leaf + ": " + (others + 10 * (leaf + 1)),
                    "All: " + (others * SIDE + 5 * SIDE * (SIDE + 1)));
          }
        });
  }

  /** Starts numbered tasks at the same moment, and rethrows the first failure. */
  private void together(int count, IntConsumer task) throws Exception {
    CyclicBarrier start = new CyclicBarrier(count);
    Callable<Void> numbered =
        () -> {
          task.accept(start.await());
          return null;
        };
    for (Future<Void> ended : threads.invokeAll(Collections.nCopies(count, numbered))) {
      ended.get();
    }
  }

  private void write(Consumer<CubeWriter> writes) {
    database.write(transaction -> writes.accept(transaction.cube("Space")));
  }

  private static List<String> anyCell(Random random) {
    return List.of("e" + random.nextInt(SIDE), "e" + random.nextInt(SIDE));
  }
}
