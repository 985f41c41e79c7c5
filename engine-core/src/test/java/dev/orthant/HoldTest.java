package dev.orthant;

import static dev.orthant.CellWrite.changeByPercent;
import static dev.orthant.CellWrite.clear;
import static dev.orthant.CellWrite.copy;
import static dev.orthant.CellWrite.set;
import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orthant.CubeWriter.OnRefusal;
import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HoldTest extends SalesFixture {
  @Test
  void roundingTakesTheHeldCellsIntoTheTotal() {
    write(sales -> sales.set(cell("Spain Jan Income"), 20.5).hold(cell("Spain Jan Income")));
    CellWrite.Amount rise = CellWrite.add(cell("Spain Q1 Income"), 10).spread(Spread.EVENLY);

    assertNotMade(rise.roundedTo(0), Code.HELD, "cannot be made to add up to 10.5");
    make(rise.roundedTo(1));
    assertThat(read("Spain Q1 Income")).isEqualTo(Value.of(30.5));
  }

  @Test
  void holdsAreNotBlamedForAnEmptyModel() {
    write(sales -> sales.hold(cell("France Jan Income")));

    assertNotMade(
        CellWrite.copy(cell("Japan Q1 Income"), cell("France Q1 Income")).like(5),
        Code.INVALID_WRITE,
        "has no total to scale");
  }

  @Test
  void aSplashGoesAroundHeldCellsAndTotals() {
    hold("France Jan Income", "Spain Q1 Income");
    make(set(cell("World Q1 Income"), 520).spread(Spread.PROPORTIONAL));
    assertThat(stored(database))
        .startsWith("France Jan: 100 60", "France Feb: 400 250", "Spain Jan: 20 null");

    make(set(cell("Europe Q1 Income"), 130).spread(Spread.EVENLY));
    assertThat(stored(database))
        .startsWith("France Jan: 100 60", "France Feb: 5 250", "France Mar: 5 null");

    make(changeByPercent(cell("Europe Q1 Income"), 10));
    assertThat(read("Europe Q1 Income")).isEqualTo(Value.of(143));

    make(clear(cell("World Q1 Profit")));
    assertThat(stored(database)).containsExactly("France Jan: 100 null", "Spain Jan: 20 null");
  }

  @Test
  void aHeldTotalIsKeptByItsOtherCells() {
    hold("Europe Q1 Income");
    WriteResult result = make(set(cell("France Jan Income"), 210));

    assertThat(result.cells()).isEqualTo(3);
    assertThat(stored(database))
        .startsWith("France Jan: 210 60", "France Feb: 100 250", "Spain Jan: 10 null");
  }

  @Test
  void aHeldTotalFillsEmptyCellsIfItMust() {
    hold("Japan Q1 Cost");
    make(set(cell("Japan Mar Cost"), 25).roundedTo(0));

    assertThat(stored(database))
        .endsWith("Japan Jan: null 3", "Japan Feb: null 2", "Japan Mar: null 25");
  }

  @Test
  void anImpossibleWriteNamesTheHolds() {
    hold("France Jan Income", "Spain Jan Income");
    assertNotMade(set(cell("France Jan Income"), 1), Code.HELD, "held: Sales[France, Jan, Income]");
    assertNotMade(
        set(cell("Europe Jan Income"), 1).spread(Spread.PROPORTIONAL),
        Code.HELD,
        "held: Sales[France, Jan, Income], Sales[Spain, Jan, Income]");

    hold("World Jan Income");
    assertNotMade(set(cell("Japan Jan Income"), 1), Code.HELD, "Sales[World, Jan, Income]");

    write(sales -> sales.release(cell("Spain Jan Income")).set(cell("Japan Jan Income"), 1));
    assertThat(read("Spain Jan Income")).isEqualTo(Value.of(19));
    assertThat(get(CubeWriter::holds))
        .containsExactly(cell("France Jan Income"), cell("World Jan Income"));
  }

  @Test
  void keepingATotalTakesNothingBackThatTheBatchWrote() {
    hold("France Q1 Income");
    write(
        sales ->
            sales.writeAll(
                List.of(set(cell("France Jan Income"), 50), set(cell("France Feb Income"), 60))));

    assertThat(stored(database))
        .startsWith("France Jan: 50 60", "France Feb: 60 250", "France Mar: 190 null");
  }

  @Test
  void aCopyGoesAroundHolds() {
    hold("Spain Jan Income");
    make(copy(cell("France Q1 Income"), cell("Spain Q1 Income")).like(100));
    assertThat(stored(database)).contains("Spain Jan: 20 null", "Spain Feb: 80 null");

    make(copy(cell("Japan Q1 Cost"), cell("Europe Q1 Income")));
    assertThat(stored(database))
        .startsWith("France Jan: null 60", "France Feb: null 250", "France Mar: 15 null")
        .contains("Spain Jan: 20 null", "Spain Mar: 15 null");

    make(set(cell("Japan Jan Cost"), 50));
    make(copy(cell("Japan Jan Cost"), cell("Europe Jan Income")));
    assertThat(stored(database)).contains("France Jan: 30 60", "Spain Jan: 20 null");
  }

  @Test
  void aLoadMayNotChangeWhatIsHeld() {
    hold("France Q1 Income");
    write(
        sales -> {
          BulkLoad load = sales.load(BulkLoad.Duplicates.REFUSE);
          load.appender().add(cell("France Mar Income"), 1);
          assertRefused(load::finish, Code.HELD, "Sales[France, Q1, Income]");
          assertRefused(
              () -> sales.hold(cell("France Jan Note")), Code.INVALID_WRITE, "cannot be held");
        });

    assertThat(read("France Mar Income")).isEqualTo(Value.NULL);
  }

  @Test
  void whateverIsAcceptedReachesItsValueAndKeepsEveryHold() {
    Random random = new Random(7);
    int accepted = 0;
    for (int round = 0; round < 200; round++) {
      write(sales -> sales.holds().forEach(sales::release));
      make(set(cell("World Q1 Profit"), 5).spread(Spread.EVERY_FILLED_CELL));
      make(clear(anyCell(random)));
      List<List<String>> held = Stream.generate(() -> anyCell(random)).limit(4).toList();
      write(sales -> held.forEach(sales::hold));
      List<Value> before = database.readAll("Sales", held);
      List<String> target = anyCell(random);
      int value = random.nextInt(1, 100);
      CellWrite write =
          set(target, value).spread(random.nextBoolean() ? Spread.EVENLY : Spread.PROPORTIONAL);

      if (get(sales -> sales.writeAll(List.of(write), OnRefusal.WRITE_THE_REST))
          .refusals()
          .isEmpty()) {
        accepted++;
        assertThat(database.read("Sales", target).encoded()).isCloseTo(value, within(1e-9));
      }
      for (int n = 0; n < held.size(); n++) {
        assertThat(database.read("Sales", held.get(n)).encoded())
            .isCloseTo(before.get(n).encoded(), within(1e-9));
      }
    }
    assertThat(accepted).isBetween(70, 199);
  }

  private static List<String> anyCell(Random random) {
    return Stream.of("France Spain Japan Europe World", "Jan Feb Mar Q1", "Income Cost Profit")
        .map(SalesModel::cell)
        .map(elements -> elements.get(random.nextInt(elements.size())))
        .toList();
  }

  private void hold(String... cells) {
    write(sales -> Stream.of(cells).map(SalesModel::cell).forEach(sales::hold));
  }
}
