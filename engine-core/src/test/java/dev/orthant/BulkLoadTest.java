package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orthant.BulkLoad.Duplicates;
import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BulkLoadTest {
  private static final List<String> STORED = cell("France Jan Income");
  private static final List<String> EMPTY = cell("Japan Feb Income");
  private static final List<String> NOTE = cell("World Q1 Note");

  private final Database database = SalesModel.open();

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void aDuplicateNamesBothLinesAndNothingIsLoaded() {
    int[] address = database.schema().cube("Sales").address(STORED);

    assertThatExceptionOfType(DuplicateCellException.class)
        .isThrownBy(
            () ->
                load(
                    Duplicates.REFUSE,
                    load -> {
                      load.appender().add(EMPTY, 1);
                      load.appender().add(address, 0, 912);
                      load.appender().add(address, 2, 40);
                    }))
        .withMessageStartingWith("lines 40 and 912 both give cell Sales[France, Jan, Income]")
        .extracting(DuplicateCellException::firstLine, DuplicateCellException::secondLine)
        .containsExactly(40, 912);
    assertThat(read(STORED, EMPTY)).containsExactly(Value.of(100), Value.NULL);
  }

  @Test
  void duplicatesAddUpExactlyAndReplaceWhatWasStored() {
    load(
        Duplicates.SUM,
        load -> {
          IntStream.range(0, 10).forEach(n -> load.appender().add(STORED, 0.1));
          DoubleStream.of(0.1, 0.2, -0.3).forEach(amount -> load.appender().add(EMPTY, amount));
        });

    assertThat(read(STORED, EMPTY)).containsExactly(Value.of(1), Value.NULL);
  }

  @Test
  void textIsNeverAddedUp() {
    Consumer<BulkLoad> twice =
        load -> {
          BulkLoad.Appender cells = load.appender();
          cells.add(NOTE, "first");
          cells.add(EMPTY, 1);
          cells.add(NOTE, "second");
        };

    assertRefused(() -> load(Duplicates.SUM, twice), Code.INVALID_WRITE, "lines 1 and 3");
    assertThat(read(NOTE, EMPTY)).containsOnly(Value.NULL);
  }

  @Test
  void aLoadReplacesTheCellsThatItNamesAndNoOthers() {
    load(
        Duplicates.REFUSE,
        load -> {
          BulkLoad.Appender cells = load.appender();
          cells.add(NOTE, "loaded");
          cells.add(EMPTY, 5);
          cells.add(STORED, 7);
          cells.add(cell("Spain Jan Income"), 0);
        });

    assertThat(read(NOTE, EMPTY, STORED, cell("Spain Jan Income"), cell("France Jan Cost")))
        .containsExactly(Value.of("loaded"), Value.of(5), Value.of(7), Value.NULL, Value.of(60));
  }

  @Test
  void aLoadTakesEffectWhenItIsFinished() {
    database.write(
        transaction -> {
          CubeWriter sales = transaction.cube("Sales");
          sales.load(Duplicates.REFUSE).appender().add(EMPTY, 1);
          BulkLoad load = sales.load(Duplicates.REFUSE);
          BulkLoad.Appender cells = load.appender();
          cells.add(STORED, 10);
          sales.set(STORED, 500);
          load.finish();
          sales.add(STORED, 1);
          assertThatIllegalStateException().isThrownBy(() -> cells.add(EMPTY, 1));
          assertThatIllegalStateException().isThrownBy(load::finish);
        });

    assertThat(read(STORED, EMPTY)).containsExactly(Value.of(11), Value.NULL);
  }

  @Test
  void aBadCellIsRefusedAsItIsAddedAndTheLoadGoesOn() {
    load(
        Duplicates.REFUSE,
        load -> {
          BulkLoad.Appender cells = load.appender();
          assertRefused(() -> cells.add(cell("Japan Fbe Cost"), 1), Code.UNKNOWN_NAME, "'Feb'?");
          assertRefused(
              () -> cells.add(cell("Japan Q1 Cost"), 1), Code.INVALID_WRITE, "consolidated");
          assertRefused(() -> cells.add(EMPTY, "ten"), Code.INVALID_WRITE, "cannot hold text");
          assertRefused(() -> cells.add(NOTE, 10), Code.INVALID_WRITE, "cannot hold a number");
          for (int[] address : new int[][] {{0, 0}, {0, -1, 0}, {0, 0, 99}}) {
            assertThatIllegalArgumentException().isThrownBy(() -> cells.add(address, 1, 1));
          }
          cells.add(EMPTY, 3);
        });

    assertThat(read(EMPTY, NOTE)).containsExactly(Value.of(3), Value.NULL);
  }

  @Test
  void severalThreadsLoadAtOnce() {
    int side = 300;
    try (Database large =
        Orthant.inMemory(Settings.defaults().withThreads(3).withSegmentRows(999))) {
      large.write(
          transaction -> {
            BulkLoad load = SalesModel.addSpace(transaction, 2, side).load(Duplicates.SUM);
            CompletableFuture.allOf(
                    Stream.<Runnable>generate(() -> () -> appendBackwards(load.appender(), side))
                        .limit(3)
                        .map(
                            task ->
                                CompletableFuture.runAsync(task, work -> new Thread(work).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
            load.finish();
          });

      CellSet cells = SalesModel.baseCellsOfSpace(large).run();
      assertThat(
              IntStream.range(0, cells.rows().size())
                  .mapToDouble(row -> cells.number(row, 0))
                  .toArray())
          .isEqualTo(IntStream.rangeClosed(1, side * side).mapToDouble(n -> 3.0 * n).toArray());
    }
  }

  /** Gives each cell of a square its number from 1, through one reused address. */
  private static void appendBackwards(BulkLoad.Appender cells, int side) {
    int[] address = new int[2];
    for (int n = side * side - 1; n >= 0; n--) {
      address[0] = n / side;
      address[1] = n % side;
      cells.add(address, n + 1, n);
    }
  }

  private void load(Duplicates duplicates, Consumer<BulkLoad> cells) {
    database.write(
        transaction -> {
          BulkLoad load = transaction.cube("Sales").load(duplicates);
          cells.accept(load);
          load.finish();
        });
  }

  @SafeVarargs
  private List<Value> read(List<String>... cells) {
    List<Value> values = new ArrayList<>();
    for (List<String> cell : cells) {
      values.add(database.read("Sales", cell));
    }
    return values;
  }
}
