package dev.orthant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each rewrite fires where it should, leaves alone what it must, and changes no value. */
class PlanTest {
  private static final int PRODUCTS = 40;

  private final Database db = Orthant.inMemory();

  @AfterEach
  void close() {
    db.close();
  }

  private void model(String rules) {
    DimensionBuilder product = Dimension.builder("Product");
    IntStream.range(0, PRODUCTS)
        .forEach(
            p ->
                product
                    .total("All", "P" + p)
                    .attribute("P" + p, "Kind", p % 2 == 0 ? "even" : "odd"));
    db.write(
        tx -> {
          tx.addDimension(Dimension.of("Version", "Actual", "Budget", "Variance"));
          tx.addDimension(
              Dimension.builder("Month").total("Year", "Jan", "Feb", "Mar", "Apr").build());
          tx.addDimension(product.build());
          tx.addDimension(Dimension.of("Measure", "A", "B", "X", "Y"));
          CubeWriter rates = tx.addCube("Rates", "Month");
          CubeWriter sales = tx.addCube("Sales", "Version", "Month", "Product", "Measure");
          int value = 0;
          for (String month : List.of("Jan", "Feb", "Mar", "Apr")) {
            rates.set(List.of(month), 0.5 * ++value);
            for (int p = 0; p < PRODUCTS; p++) {
              sales.set(List.of("Actual", month, "P" + p, "A"), ++value);
              sales.set(List.of("Actual", month, "P" + p, "B"), value % 7);
              sales.set(List.of("Budget", month, "P" + p, "A"), value % 5);
            }
          }
          sales.addRules(rules);
        });
  }

  private static Query byMonth(Snapshot source, String version, String measure) {
    return source.query("Sales").where("Version", version).where("Measure", measure).rows("Month");
  }

  /** Returns the plan of X by month, having checked it against the plan without rewrites. */
  private Explanation plan(String version, String measure) {
    Query plain = byMonth(db.with(db.settings().withRewrites(false)), version, measure);
    Query rewritten = byMonth(db, version, measure);
    assertThat(numbers(rewritten)).isNotEmpty().containsExactly(numbers(plain), within(1e-6));
    assertThat(plain.explain().rewrites().keySet())
        .isSubsetOf("StepThroughRecursion", "UnrollCycle");
    return rewritten.explain();
  }

  private static double[] numbers(Query query) {
    CellSet cells = query.run();
    return IntStream.range(0, cells.rows().size())
        .mapToDouble(row -> cells.number(row, 0))
        .toArray();
  }

  /** Returns the kinds of the nodes that are summed. */
  private static List<Explanation.Kind> summed(Explanation plan) {
    return plan.nodes().stream()
        .filter(node -> node.kind() == Explanation.Kind.CONSOLIDATE)
        .map(node -> plan.nodes().get(node.inputs().get(0)).kind())
        .toList();
  }

  private static long count(Explanation plan, Explanation.Kind kind) {
    return plan.nodes().stream().filter(node -> node.kind() == kind).count();
  }

  @Test
  void foldsConstantsAcrossRules() {
    model("['Y'] = B: 2 * 3  ['X'] = B: ['Y'] + 1 + NULL * ['A']");

    Explanation plan = plan("Actual", "X");

    assertThat(plan.rewrites()).containsKey("FoldConstants");
    assertThat(plan.has(Explanation.Kind.SCAN)).isFalse();
  }

  @Test
  void consolidatesAConstantByMultiplying() {
    model("['X'] = B: 0.25");

    Explanation plan = plan("Actual", "X");

    assertThat(plan.rewrites()).containsKey("MultiplyConstants");
    assertThat(summed(plan)).isEmpty();
    assertThat(db.read("Sales", "Actual", "Year", "All", "X")).isEqualTo(Value.of(PRODUCTS));
  }

  @Test
  void splitsAnAreaByAConditionOnCoordinates() {
    model(
        "['X'] = B: IF(PALO.DATA(\"\", \"#_Product\", \"Kind\", !'Product') == \"odd\", ['A'], ['B'])");

    Explanation plan = plan("Actual", "X");

    assertThat(plan.rewrites()).containsKeys("PruneCondition", "SumThroughUnion");
    assertThat(plan.toText()).doesNotContain("Compute IF");
  }

  @Test
  void keepsAConditionOnData() {
    model("['X'] = B: IF(['A'] > 50, ['A'], ['B'])");

    Explanation plan = plan("Actual", "X");

    assertThat(plan.rewrites()).isEmpty();
    assertThat(summed(plan)).containsExactly(Explanation.Kind.COMPUTE);
  }

  @Test
  void takesADifferenceOfSums() {
    model("['Variance'] = B: ['Actual'] - ['Budget']");

    Explanation plan = plan("Variance", "A");

    assertThat(plan.rewrites()).containsKeys("SumThroughLinear", "SumThroughMap");
    assertThat(summed(plan)).containsExactly(Explanation.Kind.SCAN, Explanation.Kind.SCAN);
  }

  @Test
  void appliesARateToTheSumsOfItsMonths() {
    model("['X'] = B: ['A'] * PALO.DATA(\"\", \"Rates\", !'Month')");

    assertThat(summed(plan("Actual", "X"))).containsExactly(Explanation.Kind.SCAN);
    assertThat(summed(db.query("Sales").where("Version", "Actual").where("Measure", "X").explain()))
        .containsExactly(Explanation.Kind.COMPUTE, Explanation.Kind.SCAN);
  }

  @Test
  void leavesAProductOfTwoMeasuresAlone() {
    model("['X'] = B: ['A'] * ['B']");

    assertThat(summed(plan("Actual", "X"))).containsExactly(Explanation.Kind.COMPUTE);
  }

  @Test
  void rollsForwardOnSumsAMonthAtATime() {
    model("['X'] = B: ['A'] + 0.5 * ['Month':offset(-1)]");

    Explanation plan = plan("Actual", "X");

    assertThat(plan.rewrites()).containsKey("StepThroughRecursion");
    assertThat(summed(plan)).hasSize(4).containsOnly(Explanation.Kind.SCAN);
  }

  @Test
  void defersPastTheCapAndCarriesTheSumsAlong() {
    model("['X'] = B: ['A'] + 0.5 * ['Month':offset(-1)]");
    Query capped = byMonth(db.with(db.settings().withNodeCap(4)), "Actual", "X");

    assertThat(byMonth(db, "Actual", "X").explain().has(Explanation.Kind.DEFERRED)).isFalse();
    assertThat(capped.explain().rewrites()).containsKey("SumIntoDeferred");
    assertThat(count(capped.explain(), Explanation.Kind.SCAN)).isLessThan(4);
    assertThat(summed(capped.analyze())).hasSize(4).containsOnly(Explanation.Kind.SCAN);
    assertThat(numbers(capped)).containsExactly(numbers(byMonth(db, "Actual", "X")));
  }

  @Test
  void sharesEqualParts() {
    model("['Y'] = B: ['A'] * ['B']  ['X'] = ['Y'] / (['Y'] + 1)");

    Explanation plan = db.query("Sales").where("Version", "Actual").where("Measure", "X").explain();

    assertThat(count(plan, Explanation.Kind.CONSOLIDATE)).isOne();
    assertThat(count(plan, Explanation.Kind.SCAN)).isEqualTo(2);
  }

  @Test
  void unrollsRulesThatReferToEachOther() {
    model("['X'] = B: IF(['B'] > 3, ['Y'] * 2, ['A'])  ['Y'] = B: IF(['B'] < 5, ['X'] / 2, ['A'])");

    assertThat(byMonth(db, "Actual", "X").explain().rewrites()).containsKey("UnrollCycle");
    assertThat(byMonth(db, "Actual", "X").explain().has(Explanation.Kind.CELL_WISE)).isFalse();
    // B is 2 to 5 in January for the first four products, and only 4 closes the circle.
    CellSet cells =
        db.query("Sales")
            .where("Version", "Actual")
            .where("Month", "Jan")
            .where("Measure", "X")
            .rows(Selection.leaves("Product", "All"))
            .page(0, 4)
            .run();
    assertThat(IntStream.range(0, 4).mapToObj(row -> cells.value(row, 0).toString()))
        .containsExactly(
            "2",
            "3",
            "#ERROR: circular reference: Sales[Actual, Jan, this Product, X] needs Sales[Actual, Jan, this Product, Y] needs Sales[Actual, Jan, this Product, X]",
            "10");
  }

  @Test
  void unrollsThemWithinARollForwardToo() {
    model(
        "['X'] = B: ['Month':offset(-1)] + IF(['B'] > 3, ['Y'], ['A'])  ['Y'] = B: IF(['B'] > 3, ['A'], ['X'])");

    Explanation plan = plan("Actual", "X");

    assertThat(plan.rewrites()).containsKeys("UnrollCycle", "StepThroughRecursion");
    assertThat(byMonth(db, "Actual", "X").analyze().has(Explanation.Kind.CELL_WISE)).isFalse();
    assertThat(db.read("Sales", "Actual", "Apr", "All", "X"))
        .isEqualTo(db.read("Sales", "Actual", "Year", "All", "A"));
  }

  @Test
  void saysWhyItReadsCellByCell() {
    model("['X'] = B: PALO.DATA(\"\", \"Rates\", PALO.ENAME(\"\", \"Month\", 3 + MOD(['A'], 2)))");

    assertThat(plan("Actual", "X").toText())
        .contains("CellWise because an address is computed from cell values");
  }

  @Test
  void showsRulesAndEstimatesAndWhatReallyHappened() {
    model("\n['X'] = B: IF(['A'] > 100, \"a\\b\" == \"\", ['A'])");
    Query query = byMonth(db, "Actual", "X");

    Explanation.Node planned = ruleNode(query.explain());
    assertThat(planned.rule().orElseThrow()).startsWith("Sales.rules:2: ['X'] = B:");
    assertThat(planned.estimatedCells()).isBetween(97 / 2.0, 97 * 2.0);
    assertThat(planned.actual()).isEmpty();
    assertThat(ruleNode(query.analyze()).actual().orElseThrow().cells()).isEqualTo(97);
    assertThat(query.explain().toDot()).startsWith("digraph").contains("\\\"a\\\\b\\\"");
  }

  private static Explanation.Node ruleNode(Explanation plan) {
    return plan.nodes().stream().filter(node -> node.rule().isPresent()).findFirst().orElseThrow();
  }
}
