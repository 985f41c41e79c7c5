package dev.orthant.jmh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.orthant.BulkLoad;
import dev.orthant.CubeWriter;
import dev.orthant.Database;
import dev.orthant.Explanation;
import dev.orthant.Orthant;
import dev.orthant.Query;
import dev.orthant.Selection;
import dev.orthant.Transaction;
import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Real order lines, whose licence keeps them outside this repository. */
class BikerTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("orthant.root", "..")).resolve("../shared/data/biker").normalize();
  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("dd.MM.yyyy");
  private static final List<String> MEASURES = List.of("Quantity", "Revenue");

  @Test
  void quantityTimesPriceAgreesWithDuckDb() throws IOException, SQLException {
    assumeTrue(Files.isDirectory(FOLDER) || System.getenv("CI") != null, FOLDER + " is absent");
    try (Database database = Orthant.inMemory();
        DuckDb duckDb = new DuckDb(Map.of("folder", FOLDER.toString()), 2, "biker-duckdb.sql");
        PreparedStatement sql = duckDb.prepare("revenue")) {
      database.write(BikerTest::load);
      Query report =
          database
              .query("Orders")
              .rows(PlanningQuery.childrenAndTotal("Product", "All Products"))
              .rows(PlanningQuery.childrenAndTotal("Customer", "All Customers"))
              .columns(PlanningQuery.childrenAndTotal("Month", "2012"))
              .columns(Selection.of("Measure", MEASURES));

      Answer answer = Answer.of(report.run());

      answer.requireEqualTo(Answer.of(sql, MEASURES), "revenue");
      assertThat(answer.cells()).containsEntry(grandTotal("Quantity"), 164_458.0);
      // The sum of the file's own LineTotal column, which is rounded line by line.
      assertThat(answer.cells().get(grandTotal("Revenue"))).isCloseTo(54_531_866.23, within(0.01));
      assertThat(report.analyze().has(Explanation.Kind.CELL_WISE)).isFalse();
    }
  }

  private static List<String> grandTotal(String measure) {
    return List.of("All Products", "All Customers", "2012", measure);
  }

  private static void load(Transaction transaction) {
    List<Map<String, String>> lines = read("BikerOrderlines.csv");
    String[] lineIds =
        lines.stream().map(line -> line.get("SalesOrderDetailID")).toArray(String[]::new);
    transaction.addDimension(Dimension.builder("Line").total("All Lines", lineIds).build());
    transaction.addDimension(products());
    transaction.addDimension(customers());
    transaction.addDimension(months());
    transaction.addDimension(Dimension.of("Measure", "Quantity", "Price", "Revenue"));
    CubeWriter orders =
        transaction.addCube("Orders", "Line", "Product", "Customer", "Month", "Measure");
    orders.addRules("['Revenue'] = B: ['Quantity'] * ['Price']");

    BulkLoad load = orders.load(BulkLoad.Duplicates.REFUSE);
    BulkLoad.Appender cells = load.appender();
    for (Map<String, String> line : lines) {
      cells.add(cell(line, "Quantity"), number(line.get("OrderQty")));
      cells.add(cell(line, "Price"), number(line.get("UnitPrice")));
    }
    load.finish();
  }

  private static List<String> cell(Map<String, String> line, String measure) {
    return List.of(
        line.get("SalesOrderDetailID"),
        line.get("ProductID"),
        line.get("CustomerID"),
        YearMonth.from(LocalDate.parse(line.get("OrderDate"), DATE)).toString(),
        measure);
  }

  private static Dimension products() {
    DimensionBuilder products = Dimension.builder("Product");
    for (Map<String, String> category : read("BikerProductCategories.csv")) {
      String parent = category.get("ParentProductCategoryID");
      products.total(
          parent.isEmpty() ? "All Products" : "Category " + parent,
          "Category " + category.get("ProductCategoryID"));
    }
    for (Map<String, String> product : read("BikerProducts.csv")) {
      products.total("Category " + product.get("ProductCategoryID"), product.get("ProductID"));
    }
    return products.build();
  }

  private static Dimension customers() {
    List<Map<String, String>> rows = read("BikerCustomerRegions.csv");
    String[] regions =
        rows.stream().map(row -> row.get("Region")).distinct().toArray(String[]::new);
    DimensionBuilder customers = Dimension.builder("Customer").total("All Customers", regions);
    rows.forEach(row -> customers.total(row.get("Region"), row.get("CustomerID")));
    return customers.build();
  }

  private static Dimension months() {
    DimensionBuilder months = Dimension.builder("Month");
    for (int month = 1; month <= 12; month++) {
      months.total("Q" + (month + 2) / 3, YearMonth.of(2012, month).toString());
    }
    return months.total("2012", "Q1", "Q2", "Q3", "Q4").build();
  }

  private static double number(String withDecimalComma) {
    return Double.parseDouble(withDecimalComma.replace(',', '.'));
  }

  /** Returns each row by column name. The files have no quotes. */
  private static List<Map<String, String>> read(String file) {
    try {
      List<String> lines = Files.readAllLines(FOLDER.resolve(file), ISO_8859_1);
      String[] header = lines.get(0).split(";", -1);
      return lines.stream().skip(1).map(line -> byName(header, line.split(";", -1))).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> byName(String[] header, String[] fields) {
    Map<String, String> row = new HashMap<>();
    for (int column = 0; column < header.length; column++) {
      row.put(header[column], fields[column]);
    }
    return row;
  }
}
