package dev.orthant.jmh;

import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Writes a second model beside the {@link PlanningModel}, over the same sales. Its rules must be
 * calculated for each base cell, because no sum can be pushed through them.
 */
final class ExtendedModel {
  static final String FILE = "extended.json";

  /** At ten million sales rows, the lookup cube has a million cells. */
  private static final int SALES_ROWS_PER_COMMISSION = 10;

  /** The share of the sold customer and product pairs that the lookup finds. */
  private static final double HIT_SHARE = 0.8;

  private static final String MODEL =
      """
      {
        "dimensions": [
          {"name": "Version", "elements": "extended-version.csv"},
          {"name": "Period", "elements": "period.csv"},
          {"name": "Entity", "elements": "entity.csv"},
          {"name": "Customer", "elements": "customer.csv"},
          {"name": "Product", "elements": "product.csv"},
          {"name": "Channel", "elements": "channel.csv"},
          {"name": "Measure", "elements": "extended-measure.csv"}
        ],
        "cubes": [
          {"name": "Commissions", "dimensions": ["Customer", "Product"], "cells": "commissions.csv"},
          {"name": "Sales",
           "dimensions": ["Version", "Period", "Entity", "Customer", "Product", "Channel", "Measure"],
           "cells": "sales.csv", "rules": "extended.rules"}
        ]
      }
      """;

  private static final String RULES =
      """
      ['Ratio'] = B: ['Actual'] / ['Budget']
      ['Stock', '2024-01'] = B: MAX(0, ['Actual'] - ['Budget'])
      ['Stock'] = B: MAX(0, ['Period':offset(-1)] + ['Actual'] - ['Budget'])
      ['Commission'] = B: ['Units'] * PALO.DATA("", "Commissions", !'Customer', !'Product')
      """;

  private ExtendedModel() {}

  static void generate(Path folder, long rows, long seed) throws IOException {
    Files.writeString(folder.resolve(FILE), MODEL);
    Files.writeString(folder.resolve("extended.rules"), RULES);
    Files.writeString(
        folder.resolve("extended-version.csv"),
        "element\nActual\nBudget\nForecast\nRatio\nStock\n");
    Files.writeString(
        folder.resolve("extended-measure.csv"), "element\nUnits\nPrice\nCommission\n");
    writeCommissions(folder, rows / SALES_ROWS_PER_COMMISSION, new SplittableRandom(seed));
  }

  /** Random pairs would seldom be hit, so most of the sold ones go in first. */
  private static void writeCommissions(Path folder, long cells, SplittableRandom random)
      throws IOException {
    Set<String> pairs = new LinkedHashSet<>();
    try (Stream<String> lines = SalesRow.lines(folder)) {
      lines
          .map(SalesRow::parse)
          .map(row -> row.customer() + "," + row.product())
          .distinct()
          .filter(pair -> random.nextDouble() < HIT_SHARE)
          .forEachOrdered(pairs::add);
    }
    while (pairs.size() < cells) {
      pairs.add(
          "C"
              + random.nextInt(PlanningModel.CUSTOMERS)
              + ",P"
              + random.nextInt(PlanningModel.PRODUCTS));
    }
    try (PrintWriter out =
        new PrintWriter(Files.newBufferedWriter(folder.resolve("commissions.csv")))) {
      out.println("Customer,Product,value");
      for (String pair : pairs) {
        out.println(pair + "," + BigDecimal.valueOf(random.nextInt(1, 500), 2));
      }
    }
  }
}
