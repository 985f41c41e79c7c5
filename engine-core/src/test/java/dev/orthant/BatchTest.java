package dev.orthant;

import static dev.orthant.CellWrite.add;
import static dev.orthant.CellWrite.changeByPercent;
import static dev.orthant.CellWrite.clearArea;
import static dev.orthant.CellWrite.copy;
import static dev.orthant.CellWrite.set;
import static dev.orthant.SalesModel.cell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.orthant.CubeWriter.OnRefusal;
import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest extends SalesFixture {
  private static final List<CellWrite> WRITES =
      List.of(
          set(cell("Spain Feb Income"), 1e308),
          set(cell("Spian Feb Income"), 1),
          set(cell("Europe Feb Cost"), 1),
          set(cell("France Jan Tax"), 1),
          add(cell("Spain Feb Income"), 1e308),
          set(cell("France Jan"), 1),
          changeByPercent(cell("World Q1 Cost"), 100));

  @Test
  void aBatchWithARefusalWritesNothingAndReportsEach() {
    write(
        sales -> {
          sales.set(cell("Japan Mar Cost"), 31);
          assertThatExceptionOfType(BatchRefusedException.class)
              .isThrownBy(() -> sales.writeAll(WRITES))
              .withMessageContaining("4 of 7")
              .withMessageContaining("Did you mean 'Spain'?")
              .withMessageContaining("Sales[Spain, Feb, Income] would be too large")
              .satisfies(refused -> assertRefusals(refused.refusals()));
        });

    assertThat(stored(database))
        .containsExactly(
            "France Jan: 100 60",
            "France Feb: 200 250",
            "Spain Jan: 20 null",
            "Japan Mar: null 31");
  }

  @Test
  void theRestIsWrittenIfAsked() {
    BatchResult result = get(sales -> sales.writeAll(WRITES, OnRefusal.WRITE_THE_REST));

    assertRefusals(result.refusals());
    assertThat(result.written()).isEqualTo(new WriteResult(5, 1, database.rules("Sales")));
    assertThat(result.hidden()).containsExactly(3);
    assertThat(read("Spain Feb Income")).isEqualTo(Value.of(1e308));
    assertThat(read("Japan Mar Cost")).isEqualTo(Value.of(60));
  }

  @Test
  void aViewIsRefusedEachWriteThatReachesBeyondItsRights() {
    write(sales -> sales.hold(cell("World Feb Cost")));
    Rights europe = Rights.allCells().readingOnly(Selection.descendants("Region", "Europe"));
    List<CellWrite> writes =
        List.of(
            set(cell("Japan Jan Income"), 1),
            set(cell("Japan Jan Note"), "x"),
            changeByPercent(cell("World Jan Income"), 1),
            copy(cell("Japan Mar Cost"), cell("Spain Mar Cost")),
            clearArea(Selection.of("Month", "Jan")),
            set(cell("Spain Feb Cost"), 1),
            changeByPercent(cell("Europe Jan Income"), 100));

    database
        .restrictedTo(europe)
        .write(
            transaction ->
                assertThat(
                        transaction
                            .cube("Sales")
                            .writeAll(writes, OnRefusal.WRITE_THE_REST)
                            .refusals())
                    .hasSize(6)
                    .allMatch(refusal -> refusal.code() == Code.FORBIDDEN));

    assertThat(stored(database))
        .containsExactly(
            "France Jan: 200 60",
            "France Feb: 200 250",
            "Spain Jan: 40 null",
            "Japan Mar: null 30");
  }

  private static void assertRefusals(List<BatchResult.Refusal> refusals) {
    assertThat(refusals)
        .allMatch(refusal -> refusal.write().equals(WRITES.get(refusal.index())))
        .extracting(BatchResult.Refusal::index, BatchResult.Refusal::code)
        .containsExactly(
            tuple(1, Code.UNKNOWN_NAME),
            tuple(2, Code.INVALID_WRITE),
            tuple(4, Code.INVALID_WRITE),
            tuple(5, Code.INVALID_QUERY));
  }
}
