package dev.orthant;

import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.lines;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test of writes its own {@link SalesModel}. */
@Timeout(60)
abstract class SalesFixture {
  final Database database = SalesModel.open();

  @AfterEach
  void close() {
    database.close();
  }

  void write(Consumer<CubeWriter> writes) {
    database.write(transaction -> writes.accept(transaction.cube("Sales")));
  }

  WriteResult make(CellWrite write) {
    return get(sales -> sales.write(write));
  }

  <T> T get(Function<CubeWriter, T> write) {
    AtomicReference<T> result = new AtomicReference<>();
    write(sales -> result.set(write.apply(sales)));
    return requireNonNull(result.get());
  }

  Value read(String elements) {
    return database.read("Sales", cell(elements));
  }

  /** Checks that a write is refused, and leaves nothing behind in a transaction that goes on. */
  void assertNotMade(CellWrite write, Code code, String message) {
    List<String> before = stored(database);
    write(sales -> SalesModel.assertRefused(() -> sales.write(write), code, message));
    assertThat(stored(database)).isEqualTo(before);
  }

  /** Returns the income and cost of each country and month. */
  static List<String> stored(Snapshot snapshot) {
    return lines(
        snapshot
            .query("Sales")
            .rows(Selection.leaves("Region", "World"))
            .rows(Selection.leaves("Month", "Q1"))
            .columns(Selection.children("Measure", "Profit")));
  }
}
