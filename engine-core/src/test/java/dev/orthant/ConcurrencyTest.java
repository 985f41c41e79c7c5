package dev.orthant;

import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.rules.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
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
import java.util.stream.LongStream;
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
  void eightReadersSeeAConstantTotalWhileEightWritersMoveAmounts() throws Exception {
    CountDownLatch reading = new CountDownLatch(8);
    List<Long> heard = new ArrayList<>();
    database.listen((commit, changes) -> heard.add(commit.number()));

    together(
        16,
        thread -> {
          if (thread < 8) {
            moveAmounts(new Random(thread), reading);
          } else {
            try {
              readUntilTwentyVersionsAreSeen();
            } finally {
              reading.countDown();
            }
          }
        });

    assertThat(heard)
        .isEqualTo(LongStream.rangeClosed(2, database.lastCommit().number()).boxed().toList());
  }

  /** Now and then it gives the leaves other ids as well, under the feet of everyone else. */
  private void moveAmounts(Random random, CountDownLatch reading) {
    for (int moves = 0; moves < 100 || reading.getCount() > 0; moves++) {
      double amount = random.nextInt(1, 2000) / 100.0;
      database.write(
          transaction -> {
            transaction.cube("Space").add(anyCell(random), -amount);
            if (random.nextInt(20) == 0) {
              transaction.editDimension("D0", d0 -> d0.placeBefore(anyCell(random).get(0), "All"));
            }
            transaction.cube("Space").add(anyCell(random), amount);
          });
    }
  }

  private void readUntilTwentyVersionsAreSeen() {
    Query byLeaf = database.query("Space").rows(Selection.leaves("D0", "All"));
    Set<List<String>> seen = new HashSet<>();
    while (seen.size() < 20 && !Thread.currentThread().isInterrupted()) {
      assertThat(database.read("Space", TOTAL)).isEqualTo(Value.of(10 * SIDE * SIDE));
      List<String> rows = lines(byLeaf);
      assertThat(
              rows.stream()
                  .map(row -> new BigDecimal(row.substring(row.indexOf(' ') + 1)))
                  .reduce(BigDecimal.ZERO, BigDecimal::add))
          .isEqualByComparingTo(BigDecimal.valueOf(10 * SIDE * SIDE));
      seen.add(rows);
    }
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
