package dev.orthant;

import static dev.orthant.CellWrite.add;
import static dev.orthant.CellWrite.changeByPercent;
import static dev.orthant.CellWrite.clear;
import static dev.orthant.CellWrite.clearArea;
import static dev.orthant.CellWrite.set;
import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.Dimension;
import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SplashTest extends SalesFixture {
  @Test
  void aPercentageScalesTheFilledCellsWithoutBinaryNoise() {
    make(set(cell("Spain Jan Income"), 19.99));
    WriteResult result = make(changeByPercent(cell("Europe Jan Profit"), 10));

    assertThat(result.cells()).isEqualTo(3);
    assertThat(stored(database)).contains("France Jan: 110 66", "Spain Jan: 21.989 null");
  }

  @Test
  void anEvenSpreadGivesEachCellTheSameShare() {
    make(set(cell("France Q1 Income"), 90).spread(Spread.EVENLY));
    make(add(cell("France Q1 Cost"), 30).spread(Spread.EVENLY));

    assertThat(stored(database))
        .startsWith("France Jan: 30 70", "France Feb: 30 260", "France Mar: 30 10");
  }

  @Test
  void spreadsOverFilledCellsLeaveEmptyOnesEmpty() {
    make(set(cell("World Q1 Income"), 90).spread(Spread.EVENLY_OVER_FILLED));
    make(add(cell("World Q1 Income"), 3).spread(Spread.EVENLY_OVER_FILLED));
    make(set(cell("World Q1 Cost"), 5).spread(Spread.EVERY_FILLED_CELL));
    make(add(cell("Europe Q1 Cost"), 2).spread(Spread.EVERY_FILLED_CELL));

    assertThat(stored(database))
        .containsExactly(
            "France Jan: 31 7", "France Feb: 31 7", "Spain Jan: 31 null", "Japan Mar: null 5");
    assertNotMade(
        set(cell("Japan Q1 Income"), 1).spread(Spread.EVENLY_OVER_FILLED),
        Code.INVALID_WRITE,
        "Sales[Japan, Q1, Income]: there is no filled cell");
  }

  @Test
  void roundedPartsAddUpToTheTotal() {
    make(set(cell("Japan Q1 Income"), 100).spread(Spread.EVENLY).roundedTo(2));
    make(set(cell("Europe Q1 Income"), 99.5).spread(Spread.PROPORTIONAL).roundedTo(0));

    assertThat(stored(database))
        .containsExactly(
            "France Jan: 31 60",
            "France Feb: 63 250",
            "Spain Jan: 6 null",
            "Japan Jan: 33.34 null",
            "Japan Feb: 33.33 null",
            "Japan Mar: 33.33 30");
  }

  @Test
  void anyRoundedSplashIsExactWhateverTheSigns() {
    Random random = new Random(4);
    List<String> total = cell("World Q1 Profit");
    for (int round = 0; round < 60; round++) {
      int places = random.nextInt(4);
      double value = BigDecimal.valueOf(random.nextInt(-99_999, 99_999), places).doubleValue();
      make(add(cell("World Q1 Income"), random.nextDouble()).spread(Spread.EVERY_BASE_CELL));
      make(set(total, value).spread(Spread.PROPORTIONAL).roundedTo(places));

      assertThat(database.read("Sales", total)).isEqualTo(Value.of(value));
      assertThat(String.join(" ", stored(database)))
          .doesNotContainPattern("\\.\\d{" + (places + 1) + "}");
    }
  }

  @Test
  void aPercentageAndABaseCellAreRoundedToo() {
    make(changeByPercent(cell("Europe Q1 Income"), 3.3).roundedTo(0));
    make(set(cell("Japan Mar Cost"), 1.005).roundedTo(2));

    assertThat(read("Europe Q1 Income")).isEqualTo(Value.of(331));
    assertThat(read("Japan Mar Cost")).isEqualTo(Value.of(1.01));
    assertNotMade(
        set(cell("Japan Mar Cost"), 1).roundedTo(7), Code.INVALID_WRITE, "0 to 6 decimals");
  }

  @Test
  void roundingIsRefusedWhereTheWeightsCannotReachTheTotal() {
    database.write(
        transaction -> {
          transaction.addDimension(
              Dimension.builder("Item").child("All", "A", 2).child("All", "B", 2).build());
          CubeWriter stock = transaction.addCube("Stock", "Item");
          assertRefused(
              () -> stock.write(set(cell("All"), 5).spread(Spread.EVENLY).roundedTo(0)),
              Code.INVALID_WRITE,
              "cannot be made to add up to 5");
          stock.write(set(cell("All"), 6).spread(Spread.EVENLY).roundedTo(0));
        });

    assertThat(lines(database.query("Stock").rows("Item")))
        .containsExactlyInAnyOrder("A: 1", "B: 2", "All: 6");
  }

  @Test
  void anAreaIsClearedOfNumbersAndTexts() {
    write(sales -> sales.set(cell("Europe Q1 Note"), "a").set(cell("World Q1 Note"), "b"));
    WriteResult result = make(clearArea(Selection.of("Region", "Europe")));

    assertThat(result.cells()).isEqualTo(6);
    assertThat(stored(database)).containsExactly("Japan Mar: null 30");
    assertThat(read("Europe Q1 Note")).isEqualTo(Value.NULL);
    assertThat(read("World Q1 Note")).isEqualTo(Value.of("b"));
  }

  @Test
  void aCubeMayStoreZeros() {
    write(sales -> sales.storeZeros(true).set(cell("Japan Jan Income"), 0));
    make(set(cell("France Q1 Cost"), 0).spread(Spread.PROPORTIONAL));
    make(add(cell("Spain Jan Income"), -20));
    make(clear(cell("Japan Q1 Cost")));
    assertThat(stored(database))
        .containsExactly(
            "France Jan: 100 0", "France Feb: 200 0", "Spain Jan: 0 null", "Japan Jan: 0 null");
    assertThat(read("Japan Q1 Profit")).isEqualTo(Value.of(0));

    write(sales -> sales.storeZeros(false));
    assertThat(stored(database)).containsExactly("France Jan: 100 null", "France Feb: 200 null");
  }

  @Test
  void aPreviewCountsAndChangesNothing() {
    List<String> before = stored(database);
    CellWrite.Amount write = set(cell("World Q1 Income"), 1);

    assertThat(get(sales -> sales.preview(write.spread(Spread.EVENLY))).cells()).isEqualTo(9);
    assertThat(get(sales -> sales.preview(write.spread(Spread.PROPORTIONAL))).cells()).isEqualTo(3);
    assertThat(stored(database)).isEqualTo(before);
  }

  @Test
  void aPreviewCountsPastTheLimit() {
    CellWrite vast = set(cell("All All All All"), 1).spread(Spread.EVENLY);
    database.write(
        transaction -> {
          CubeWriter space = SalesModel.addSpace(transaction, 4, 1000);
          assertThat(space.preview(vast).cells()).isEqualTo(1_000_000_000_000L);
          assertRefused(() -> space.write(vast), Code.INVALID_WRITE, "the limit is 10,000,000");
        });
  }

  @Test
  void theResultNamesTheRulesThatHideWrittenCells() {
    String japan = "['Japan','Cost'] = N: 1";
    String total = "['World','Income'] = C: 1";
    write(sales -> sales.addRules(japan).addRules("['Spain','Cost'] = N: 1").addRules(total));

    assertThat(make(changeByPercent(cell("World Q1 Cost"), 1)))
        .isEqualTo(new WriteResult(3, 1, List.of(japan)));
    assertThat(make(changeByPercent(cell("World Q1 Income"), 1)))
        .isEqualTo(new WriteResult(3, 0, List.of(total)));
    assertThat(make(set(cell("Japan Jan Cost"), 1)))
        .isEqualTo(new WriteResult(1, 1, List.of(japan)));
    assertThat(make(set(cell("Japan Jan Income"), 1)).isHiddenByRule()).isFalse();
  }

  @Test
  void aSplashThatOverflowsIsRefused() {
    assertNotMade(changeByPercent(cell("World Q1 Cost"), 1e308), Code.INVALID_WRITE, "too large");
  }
}
