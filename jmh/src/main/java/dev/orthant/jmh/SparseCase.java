package dev.orthant.jmh;

import dev.orthant.Query;
import dev.orthant.Snapshot;
import dev.orthant.rules.Value;
import java.util.stream.IntStream;

/** Totals on the {@link SparseModel}, whose cost must follow the filled cells and the rules. */
enum SparseCase implements Case {
  PRODUCT,
  FILL,
  CHOICE,
  PERIODS,
  CHAIN;

  @Override
  public Group group() {
    return Group.ORTHANT_ONLY;
  }

  @Override
  public Query query(Workbench workbench) {
    Snapshot database = workbench.sparse();
    return switch (this) {
      case PRODUCT, FILL, CHOICE -> database.query("Space").where("Formula", label());
      case PERIODS ->
          database
              .query("Ledger")
              .where("Flow", "Balance")
              .where("Day", "Day " + (SparseModel.DAYS - 1));
      case CHAIN -> database.query("Chain").where("Link", "Link " + SparseModel.LINKS);
    };
  }

  /** All the numbers are whole and below 2^53, so the total is exact in any order. */
  @Override
  public void checkAnswer(Workbench workbench) {
    Value total = query(workbench).run().value(0, 0);
    if (!total.equals(Value.of(expected()))) {
      throw new IllegalStateException(
          "%s gives %s, and should give %s".formatted(label(), total, Value.of(expected())));
    }
  }

  private double expected() {
    IntStream points = IntStream.range(0, SparseModel.POINTS);
    return switch (this) {
      case PRODUCT -> points.map(point -> SparseModel.a(point) * SparseModel.b(point)).sum();
      case FILL -> SparseModel.SPACE + points.map(SparseModel::a).sum();
      case CHOICE ->
          points
              .map(point -> SparseModel.a(point) > 0 ? SparseModel.a(point) : SparseModel.b(point))
              .sum();
      case PERIODS -> IntStream.range(0, SparseModel.DAYS).map(SparseModel::inflow).sum();
      case CHAIN -> SparseModel.ACCOUNTS * (SparseModel.LINKS + 1.0);
    };
  }
}
