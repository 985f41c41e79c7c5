package dev.orthant.engine.pipeline;

import dev.orthant.engine.expr.Expr;
import dev.orthant.model.Area;
import dev.orthant.storage.table.Table;
import java.util.List;

/**
 * Scans rows, calculates outputs for each, and gathers them by key into a new table.
 *
 * @param branches each feeds the sink with the same number of outputs
 */
public record Pipeline(List<Branch> branches, Sink sink) {
  public Pipeline {
    branches = List.copyOf(branches);
  }

  /**
   * One source of rows, filtered to an area. The leaves of the outputs that are not columns of the
   * source are looked up by the address of each row.
   */
  public record Branch(Area area, Source source, List<Expr> outputs) {
    public Branch {
      outputs = List.copyOf(outputs);
    }

    public Branch withOutputs(List<Expr> others) {
      return new Branch(area, source, others);
    }

    /** Returns how many segments lie between the first and the last that a plain scan reads. */
    public int segments() {
      Rows driver = source.driversOrSingleRow().get(0);
      Area filter = driver.filter(area);
      return driver.table().endSegment(filter) - driver.table().firstSegment(filter);
    }

    /** Returns the place where a share of a plain scan's segments ends, and the rest begins. */
    public Table.Position cut(double share) {
      Rows driver = source.driversOrSingleRow().get(0);
      if (share == 0 || share == 1) {
        return share == 0 ? new Table.Position(0, 0) : driver.table().end();
      }
      int first = driver.table().firstSegment(driver.filter(area));
      return new Table.Position(first + (int) Math.round(share * segments()), 0);
    }

    public Branch joining(Rows rows) {
      return new Branch(area, source.joining(rows), outputs);
    }
  }

  /** Runs pipelines on some device. */
  @FunctionalInterface
  public interface Runner {
    /** Returns a table with the sink's keys, and a value column for each output. */
    Table run(Pipeline pipeline);
  }

  public int outputCount() {
    return branches.get(0).outputs.size();
  }
}
