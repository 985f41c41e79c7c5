package dev.orthant.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.BulkLoad;
import dev.orthant.CellSet;
import dev.orthant.CubeWriter;
import dev.orthant.Database;
import dev.orthant.Device;
import dev.orthant.Explanation;
import dev.orthant.Orthant;
import dev.orthant.Query;
import dev.orthant.Settings;
import dev.orthant.Snapshot;
import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.rules.Value;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A cube whose columns come in every encoding, with rules for each thing that a kernel does. */
final class Ledger {
  static final int MONTHS = 12;
  static final int SHOPS = 300;
  static final int ITEMS = 70_000;

  private static final String RULES =
      """
      ['Sales'] = B: ['Units'] * ['Price']
      ['Large'] = B: IF(['Units'] > 40, ROUND(['Price'] / ['Units'], 1), NULL)
      ['Spread'] = B: MAX(['Units'], PALO.DATA("", "Ledger", "M0", !'Shop', !'Item', "Units"))
      ['Drift'] = B: ABS(['Weight'] - PALO.DATA("", "Ledger", PALO.EPREV("", "Month", !'Month'), !'Shop', !'Item', "Weight"))
      ['Capped'] = B: MIN(['Units'], PALO.DATA("", "#_Shop", "Cap", !'Shop')) * ['Weight']
      ['Grown'] = B: ['Units'] * POWER(1.01, ['Units'])
      ['Digits'] = B: FLOOR(LOG(['Units'], 2))
      ['Burst'] = B: ['Units'] * EXP(['Units'] * 8)
      ['Dust'] = B: ABS(['Weight'] * 1e-40)
      ['Drawn'] = B: ['Units'] * LEN(STR(['Units'], 1, 0))
      """;

  private Ledger() {}

  static Database open(Settings settings, int rows) {
    Database database = Orthant.inMemory(settings);
    database.write(
        transaction -> {
          transaction.addDimension(dimension("Month", "M", MONTHS, 4).build());
          DimensionBuilder shops = dimension("Shop", "S", SHOPS, 7);
          IntStream.range(0, SHOPS)
              .forEach(shop -> shops.attribute("S" + shop, "Cap", 5 + shop % 50));
          transaction.addDimension(shops.build());
          transaction.addDimension(dimension("Item", "I", rows < 1_000 ? 10 : ITEMS, 5).build());
          DimensionBuilder measures = Dimension.builder("Measure");
          Stream.of(
                  "Units Price Weight Huge Sales Large Spread Drift Capped Grown Digits Burst Dust Drawn"
                      .split(" "))
              .forEach(measures::element);
          transaction.addDimension(measures.build());
          load(
              transaction.addCube("Ledger", "Month", "Shop", "Item", "Measure").addRules(RULES),
              rows);
        });
    return database;
  }

  static Query byMonth(Snapshot snapshot, String measure) {
    return snapshot.query("Ledger").rows("Month").where("Measure", measure);
  }

  /** Returns a query's values, by the names of their rows. */
  static Map<List<String>, Value> values(Query query) {
    CellSet cells = query.run();
    Map<List<String>, Value> values = new LinkedHashMap<>();
    for (int row = 0; row < cells.rows().size(); row++) {
      values.put(cells.rows().names(row), cells.value(row, 0));
    }
    assertThat(values).isNotEmpty();
    return values;
  }

  /** Returns where the pipeline with the most work in it ran, or will. */
  static Explanation.Placement largest(Explanation plan) {
    return plan.nodes().stream()
        .flatMap(node -> node.placements().stream())
        .max(Comparator.comparing(placement -> placement.cpu().orElseThrow()))
        .orElseThrow();
  }

  static Snapshot onCpu(Database database) {
    return database.with(database.settings().withDevice(Device.CPU));
  }

  private static DimensionBuilder dimension(String name, String prefix, int leaves, int groups) {
    DimensionBuilder builder = Dimension.builder(name);
    for (int leaf = 0; leaf < leaves; leaf++) {
      builder.child(prefix + " group " + leaf % groups, prefix + leaf, 1);
    }
    for (int group = 0; group < groups; group++) {
      builder.child("All", prefix + " group " + group, 1);
    }
    return builder;
  }

  private static void load(CubeWriter cube, int rows) {
    SplittableRandom random = new SplittableRandom(7);
    int items = cube.schema().base().get(2).size();
    BulkLoad load = cube.load(BulkLoad.Duplicates.SUM);
    BulkLoad.Appender cells = load.appender();
    for (int row = 0; row < rows; row++) {
      String month = "M" + random.nextInt(MONTHS);
      String shop = "S" + random.nextInt(SHOPS);
      // Few items recur, so that months have cells in common.
      String item = "I" + random.nextInt(row % 2 == 0 ? 10 : items);
      cells.add(List.of(month, shop, item, "Units"), 1 + random.nextInt(99));
      if (row % 5 != 0) {
        double cents = random.nextInt(-500, 90_000);
        cells.add(List.of(month, shop, item, "Price"), row % 997 == 1 ? cents / 7 : cents / 100);
      }
      cells.add(List.of(month, shop, item, "Weight"), random.nextGaussian());
      cells.add(List.of(month, shop, item, "Huge"), random.nextLong(1_000_000_000_000L) / 100.0);
    }
    load.finish();
  }
}
