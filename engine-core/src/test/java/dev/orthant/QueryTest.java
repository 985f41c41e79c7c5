package dev.orthant;

import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static dev.orthant.SalesModel.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class QueryTest {
  private static final Selection COUNTRIES = Selection.leaves("Region", "World");
  private static final Selection MONTHS = Selection.children("Month", "Q1");

  private final Database database = SalesModel.open();
  private final Query sales = database.query("Sales");
  private final Query profit = sales.where("Measure", "Profit");
  private final Query report =
      sales.rows(COUNTRIES).rows(MONTHS).columns(Selection.of("Measure", "Income", "Profit"));

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void nestedRowsAreTheNonEmptyTuplesInTheOrderSelected() {
    assertThat(
            lines(
                profit
                    .rows(Selection.of("Month", "Mar", "Jan", "mar"))
                    .rows(Selection.descendants("Region", "World"))))
        .containsExactly(
            "Mar World: -30",
            "Mar Japan: -30",
            "Jan World: 60",
            "Jan Europe: 60",
            "Jan France: 40",
            "Jan Spain: 20");
  }

  @Test
  void nestedColumnsAreTheNonEmptyTuples() {
    Query query = sales.where("Measure", "Tax").columns(MONTHS).columns(COUNTRIES);
    CellSet cells = query.run();

    assertThat(IntStream.range(0, cells.columns().size()).mapToObj(cells.columns()::names))
        .containsExactly(cell("Jan France"), cell("Jan Spain"), cell("Feb France"));
    assertThat(lines(query)).containsExactly(": 25 5 50");
    assertThat(cells.address(0, 1)).isEqualTo(cell("Spain Jan Tax"));
    assertThat(query.includeEmpty().run().columns().size()).isEqualTo(9);
  }

  @Test
  void emptyRowsAreShownOnRequest() {
    Query query = profit.where("Month", "Mar").rows(COUNTRIES);

    assertThat(lines(query)).containsExactly("Japan: -30");
    assertThat(lines(query.includeEmpty()))
        .containsExactly("France: null", "Spain: null", "Japan: -30");
  }

  @Test
  void aTotalThatCancelsIsNotEmpty() {
    database.write(transaction -> transaction.cube("Sales").set(cell("Japan Mar Income"), 30));

    assertThat(lines(profit.where("Month", "Mar").rows(COUNTRIES))).containsExactly("Japan: 0");
  }

  @Test
  void anEmptySelectionGivesNoCells() {
    Selection none = Selection.children("Region", "Japan");

    assertThat(lines(profit.rows(none).includeEmpty())).isEmpty();
    assertThat(lines(profit.where(none))).isEmpty();
    assertThat(profit.rows(MONTHS).columns(none).top(1).run().filledCells()).isZero();
  }

  @Test
  void aWhereOfSeveralElementsIsNestedOutsideTheRows() {
    assertThat(lines(profit.rows(COUNTRIES).where(Selection.of("Month", "Feb", "Jan"))))
        .containsExactly("Feb France: -50", "Jan France: 40", "Jan Spain: 20");
  }

  @Test
  void aDimensionThatIsNotNamedStandsAtItsOnlyRoot() {
    assertThat(profit.run().address(0, 0)).isEqualTo(cell("World Q1 Profit"));
    assertThat(lines(profit)).containsExactly(": -20");
    assertRefused(
        sales::run,
        Code.INVALID_QUERY,
        "the query must name dimension Measure, which has several roots: Tax, Note, Profit");
  }

  @Test
  void ranksByAColumnAndLeavesOutRowsWithoutANumberThere() {
    assertThat(lines(report.top(2))).containsExactly("France Feb: 200 -50", "France Jan: 100 40");
    assertThat(lines(report.bottom(2, "profit")))
        .containsExactly("France Feb: 200 -50", "Japan Mar: null -30");
    assertThat(lines(report.includeEmpty().bottom(99, "Income")))
        .containsExactly("Spain Jan: 20 20", "France Jan: 100 40", "France Feb: 200 -50");
  }

  @Test
  void equalNumbersRankInRowOrder() {
    Query tied =
        sales
            .where("Measure", "Income")
            .where("Month", "Feb")
            .rows(Selection.of("Region", "World", "France", "Europe"));

    assertThat(lines(tied.top(2)))
        .isEqualTo(lines(tied.bottom(2)))
        .containsExactly("World: 200", "France: 200");
  }

  @Test
  void filtersComeBeforeTheRankingAndThePageAfter() {
    Query profitable = report.having(number -> number > 0, "Profit");

    assertThat(lines(report.having(number -> number < 50))).containsExactly("Spain Jan: 20 20");
    assertThat(lines(profitable.having(number -> number > 50)))
        .containsExactly("France Jan: 100 40");
    assertThat(lines(profitable.page(1, 5).top(2))).containsExactly("Spain Jan: 20 20");
  }

  @Test
  void everyPageIsAStretchOfTheWholeAndKnowsWhetherMoreFollows() {
    for (Query query :
        List.of(report, report.includeEmpty(), report.top(3), report.having(n -> n > 50))) {
      List<String> whole = lines(query);
      for (int offset = 0; offset <= whole.size() + 1; offset++) {
        for (int limit : new int[] {0, 1, 3, Integer.MAX_VALUE}) {
          Query page = query.page(offset, limit);
          assertThat(lines(page)).isEqualTo(whole.stream().skip(offset).limit(limit).toList());
          assertThat(page.run().hasMoreRows()).isEqualTo(whole.size() - offset > limit);
        }
      }
    }
  }

  @Test
  void pagesATrillionFilledCells() {
    database.write(transaction -> SalesModel.addSpace(transaction, 4, 1000).addRules("[] = N: 2"));
    Query all = SalesModel.baseCellsOfSpace(database);
    Query last = all.includeEmpty().page(999_999_999_999L, 5);

    assertThat(lines(all.page(999, 2))).containsExactly("e0 e0 e0 e999: 2", "e0 e0 e1 e0: 2");
    assertThat(all.page(0, 2).run().hasMoreRows()).isTrue();
    assertThat(lines(last)).containsExactly("e999 e999 e999 e999: 2");
    assertThat(last.run().hasMoreRows()).isFalse();
    assertThat(lines(database.query("Space"))).containsExactly(": 2000000000000");
  }

  /** Five dimensions make 10^15 cells, and twenty an address of four words. */
  @ParameterizedTest
  @ValueSource(ints = {5, 20})
  void pagesAFewCellsInAVastSpace(int dimensions) {
    Random random = new Random(dimensions);
    List<List<String>> cells =
        Stream.generate(() -> random.ints(dimensions, 0, 3).map(n -> n * 499).toArray())
            .limit(300)
            .sorted(Arrays::compare)
            .map(ids -> Arrays.stream(ids).mapToObj(id -> "e" + id).toList())
            .distinct()
            .toList();
    List<Value> values = IntStream.range(0, cells.size()).mapToObj(n -> Value.of(n + 1)).toList();
    database.write(
        transaction -> {
          CubeWriter space = SalesModel.addSpace(transaction, dimensions, 1000);
          IntStream.range(0, cells.size()).forEach(n -> space.set(cells.get(n), n + 1));
        });
    Query all = SalesModel.baseCellsOfSpace(database);
    List<String> expected =
        IntStream.range(0, cells.size())
            .mapToObj(n -> String.join(" ", cells.get(n)) + ": " + (n + 1))
            .toList();

    assertThat(lines(all)).isEqualTo(expected);
    assertThat(lines(all.page(100, 20))).isEqualTo(expected.subList(100, 120));
    assertThat(lines(all.top(1))).containsExactly(expected.get(cells.size() - 1));
    assertThat(all.includeEmpty().page(7, 20).run().rows().names(0)).endsWith("e0", "e7");
    assertThat(database.readAll("Space", cells)).isEqualTo(values);
    assertThat(lines(database.query("Space")))
        .containsExactly(": " + cells.size() * (cells.size() + 1) / 2);
  }

  @Test
  void nestsColumnsWithMoreTuplesThanAnIntCounts() {
    database.write(
        transaction ->
            SalesModel.addSpace(transaction, 5, 1000)
                .set(cell("e1 e9 e0 e0 e0"), 1)
                .set(cell("e2 e3 e999 e5 e7"), 2));
    Query query = database.query("Space").rows(Selection.leaves("D0", "All"));
    for (String dimension : List.of("D1", "D2", "D3", "D4")) {
      query = query.columns(Selection.leaves(dimension, "All"));
    }

    assertThat(lines(query)).containsExactly("e1: null 1", "e2: 2 null");
    assertThat(query.run().columns().names(0)).isEqualTo(cell("e3 e999 e5 e7"));
    assertThat(lines(query.top(5, "e9", "e0", "e0", "e0"))).containsExactly("e1: 1");
  }

  @Test
  void unknownNamesComeWithASuggestion() {
    assertRefused(() -> database.query("Slaes"), Code.UNKNOWN_NAME, "Did you mean 'Sales'?");
    assertRefused(profit.rows("Regoin")::run, Code.UNKNOWN_NAME, "Did you mean 'Region'?");
    assertRefused(profit.where("Month", "Jna")::run, Code.UNKNOWN_NAME, "Did you mean 'Jan'?");
    assertRefused(report.top(1, "Proft")::run, Code.UNKNOWN_NAME, "Did you mean 'Profit'?");
  }

  @Test
  void aQueryThatDoesNotFitItsCubeIsRefused() {
    assertRefused(report.where("month", "Jan")::run, Code.INVALID_QUERY, "dimension Month twice");
    assertRefused(report.top(1, "Cost")::run, Code.INVALID_QUERY, "'Cost' is not on the columns");
    assertRefused(report.top(1, "Income", "Jan")::run, Code.INVALID_QUERY, "does not name one");
    assertRefused(report.top(0)::run, Code.INVALID_QUERY, "at least 1");
    assertRefused(report.page(-1, 1)::run, Code.INVALID_QUERY, "cannot be negative");
    assertRefused(() -> database.read("Sales", "Japan"), Code.INVALID_QUERY, "[Japan] has 1");
  }

  @Test
  void attributesReadAsACubeAndAreNeverSummed() {
    assertThat(lines(database.query("#_Region").rows("Region").columns("#_Region_")))
        .containsExactly("France: null 12", "Europe: EUR null", "Japan: JPY null");
  }

  @Test
  void textStandsBesideNumbersOnAnyCoordinates() {
    database.write(transaction -> transaction.cube("Sales").set(cell("Europe Q1 Note"), "draft"));
    Query query =
        sales
            .rows(Selection.children("Region", "World"))
            .columns(Selection.of("Measure", "Note", "Cost"));
    CellSet cells = query.run();
    List<String> visited = new ArrayList<>();
    cells.forEach((row, column, number) -> visited.add(row + "," + column + "=" + number));

    assertThat(lines(query)).containsExactly("Europe: draft 310", "Japan: null 30");
    assertThat(visited).containsExactly("0,0=NaN", "0,1=310.0", "1,1=30.0");
    assertThat(cells.isNull(1, 0)).isTrue();
    assertThat(cells.number(1, 0)).isZero();
    assertThat(lines(query.top(9, "Note"))).isEmpty();
    assertThat(database.read("Sales", cell("World Q1 Note"))).isEqualTo(Value.NULL);
  }

  @Test
  void scatteredCellsComeBackInTheOrderAsked() {
    List<List<String>> cells =
        Stream.of(
                "World Q1 Tax",
                "Japan Jan Cost",
                "spain JAN income",
                "Japan Jan Note",
                "World Q1 Tax")
            .map(SalesModel::cell)
            .toList();

    assertThat(database.readAll("Sales", cells))
        .containsExactly(Value.of(80), Value.NULL, Value.of(20), Value.NULL, Value.of(80));
    assertThat(database.readAll("Sales", List.of())).isEmpty();
  }
}
