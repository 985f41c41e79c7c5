package dev.orthant.engine.placement;

import dev.orthant.engine.cpu.Gathering;
import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.pipeline.ColumnPart;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.Area;
import dev.orthant.rules.Type;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.Table;
import java.util.HashSet;
import java.util.Set;

/**
 * The size of a pipeline, whatever runs it.
 *
 * @param rows those that are looked at
 * @param steps operations on single rows: tests, decoding, arithmetic and keys
 * @param bytes of the compressed columns that are read
 * @param groups values that are gathered for the result
 * @param lookedUp rows of other tables that are laid out to be looked up
 * @param parts into how many pieces the rows can be divided between devices
 * @param shape equal for pipelines that are likely to run at the same rates
 */
record Workload(
    double rows,
    double steps,
    double bytes,
    double groups,
    double lookedUp,
    int parts,
    long shape) {

  static Workload of(Gathering gathering) {
    Pipeline pipeline = gathering.lanes();
    Sink sink = pipeline.sink();
    double rows = 0;
    double passing = 0;
    double steps = 0;
    double bytes = 0;
    double lookedUp = 0;
    int parts = gathering.sumsBySlot() ? Integer.MAX_VALUE : 1;
    long shape = gathering.sumsBySlot() ? 1 : 0;
    for (int index = 0; index < pipeline.branches().size(); index++) {
      Pipeline.Branch branch = pipeline.branches().get(index);
      Set<Filled> columns = columns(branch);
      long axes =
          sink.keys().stream().mapToLong(key -> Axes.of(key.axis())).reduce(0, (a, b) -> a | b);
      int operations = Long.bitCount(axes);
      for (Expr output : branch.outputs()) {
        operations += output.size();
        shape = 31 * shape + shapeOf(output);
      }
      for (Filled column : columns) {
        if (!branch.source().scans(column.rows())) {
          axes |= column.axes();
          operations += Long.bitCount(column.axes());
          lookedUp += column.rows().estimate(branch.area());
        }
      }
      for (Rows driver : branch.source().drivers()) {
        double scanned = scannedRows(driver, branch.area());
        rows += scanned;
        bytes += scanned * bytesPerRow(driver, branch.area(), axes, columns);
      }
      passing += gathering.rowsOf(index);
      steps += gathering.rowsOf(index) * operations;
      parts = Math.min(parts, branch.source().isMerge() ? 1 : branch.segments());
      shape = 31 * shape + axes;
    }
    double groups =
        pipeline.outputCount() * (gathering.sumsBySlot() ? Sink.slots(sink.keys()) : passing);
    for (double size : new double[] {rows, passing, groups}) {
      shape = 31 * shape + Math.getExponent(size + 1);
    }
    return new Workload(rows, rows + steps, bytes, groups, lookedUp, parts, shape);
  }

  /** Whether a pipeline has text or errors among its inputs, which only the CPU takes. */
  static boolean hasTextOrErrors(Pipeline pipeline) {
    return pipeline.branches().stream()
        .flatMap(branch -> branch.outputs().stream())
        .anyMatch(Workload::hasTextOrErrors);
  }

  private static boolean hasTextOrErrors(Expr formula) {
    if (formula instanceof Call call) {
      return call.mayBe(Type.TEXT) || call.arguments().stream().anyMatch(Workload::hasTextOrErrors);
    }
    if (formula instanceof ColumnPart part) {
      return hasTextOrErrors(part.column());
    }
    if (formula instanceof Filled column) {
      return Double.isInfinite(column.statistics().bound()) || hasTextOrErrors(column.fallback());
    }
    return formula.mayBe(Type.TEXT) || formula.mayFail();
  }

  private static Set<Filled> columns(Pipeline.Branch branch) {
    Set<Filled> columns = new HashSet<>();
    for (Expr output : branch.outputs()) {
      columns.addAll(output.leaves(Filled.class));
      output.leaves(ColumnPart.class).forEach(part -> columns.add(part.column()));
    }
    return columns;
  }

  private static double scannedRows(Rows driver, Area area) {
    Table table = driver.table();
    Area filter = driver.filter(area);
    double rows = 0;
    for (int index = table.firstSegment(filter), end = table.endSegment(filter);
        index < end;
        index++) {
      Segment segment = table.segments().get(index);
      rows += segment.mayIntersect(filter) ? segment.rows() : 0;
    }
    return rows;
  }

  /** Takes one segment to stand for all. */
  private static double bytesPerRow(Rows driver, Area area, long axes, Set<Filled> columns) {
    Table table = driver.table();
    if (table.segments().isEmpty()) {
      return 0;
    }
    Area filter = driver.filter(area);
    Segment sample =
        table.segments().get((table.firstSegment(filter) + table.endSegment(filter) - 1) / 2);
    double bytes = 0;
    for (int column = 0; column < table.keyCount(); column++) {
      IntColumn key = sample.key(column);
      if ((driver.keys().get(column).axes() & axes) != 0
          || !filter.get(column).containsAll((int) key.min(), (int) key.max())) {
        bytes += (double) key.bytes();
      }
    }
    for (Filled column : columns) {
      bytes += column.rows().equals(driver) ? (double) sample.value(column.column()).bytes() : 0;
    }
    return bytes / sample.rows();
  }

  private static long shapeOf(Expr formula) {
    if (!(formula instanceof Call call)) {
      return formula.getClass().hashCode();
    }
    long shape = call.operation().label().hashCode();
    for (Expr argument : call.arguments()) {
      shape = 31 * shape + shapeOf(argument);
    }
    return shape;
  }
}
