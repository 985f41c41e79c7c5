package dev.orthant;

import dev.orthant.engine.catalog.Region;
import dev.orthant.engine.catalog.WeightedCells;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementType;
import dev.orthant.model.OrthantException;
import dev.orthant.rules.compile.RuleCompiler;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.cube.CellChanges;
import dev.orthant.storage.cube.CellTable;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;

/** Checks one cube's writes, and spreads those on consolidated cells. */
final class CubeChanges implements CubeWriter {
  /** Filling more base cells than this from one total is refused: it is nearly always a mistake. */
  private static final int MAX_FILLED_CELLS = 10_000_000;

  private final Changes transaction;
  private final CubeSchema cube;

  CubeChanges(Changes transaction, CubeSchema cube) {
    this.transaction = transaction;
    this.cube = cube;
  }

  @Override
  public CubeSchema schema() {
    return cube;
  }

  @Override
  public CubeWriter set(List<String> cell, double value, Spread spread) {
    int[] address = checkNumber(cube, cube.address(cell), value, spread != Spread.NONE);
    if (cube.type(address) == ElementType.NUMERIC) {
      transaction.pending(cube).set(address, value);
    } else if (value == 0) {
      scale(address, 0, 1);
    } else if (spread == Spread.EVERY_BASE_CELL) {
      fill(address, base -> transaction.pending(cube).set(base, value));
    } else {
      spreadInProportion(address, old -> value);
    }
    return this;
  }

  @Override
  public CubeWriter add(List<String> cell, double amount, Spread spread) {
    int[] address = checkNumber(cube, cube.address(cell), amount, spread != Spread.NONE);
    if (amount == 0) {
      return this;
    }
    if (cube.type(address) == ElementType.NUMERIC || spread == Spread.EVERY_BASE_CELL) {
      fill(address, base -> transaction.pending(cube).add(base, amount));
    } else {
      spreadInProportion(address, old -> Decimals.add(old, amount));
    }
    return this;
  }

  @Override
  public CubeWriter set(List<String> cell, String text) {
    transaction.pending(cube).set(checkText(cube, cube.address(cell)), text);
    return this;
  }

  @Override
  public CubeWriter clear(List<String> cell) {
    return cube.type(cube.address(cell)) == ElementType.STRING
        ? set(cell, "")
        : set(cell, 0, Spread.EVERY_BASE_CELL);
  }

  @Override
  public BulkLoad load(BulkLoad.Duplicates duplicates) {
    return new CubeLoad(transaction, cube, duplicates);
  }

  @Override
  public CubeWriter addRules(String text, String source) {
    transaction.addRules(cube, RuleCompiler.compile(text, source, cube, transaction.schema()));
    return this;
  }

  private void spreadInProportion(int[] address, DoubleUnaryOperator newTotal) {
    double old = transaction.stored().read(cube, address).encoded();
    double total = newTotal.applyAsDouble(old);
    if (!Double.isFinite(total) || !Double.isFinite(old)) {
      throw refused("the total of " + cube.describe(address) + " is too large for a number");
    }
    if (old != 0 || total == 0) {
      scale(address, total, total == 0 ? 1 : old);
      return;
    }
    Region.Total region = total(address);
    double weight = new WeightedCells(region, region.leaves()).totalWeight();
    if (weight == 0) {
      throw refused(
          "cannot spread over "
              + cube.describe(address)
              + ": it has no total to scale, and the weights of its base cells add up to 0");
    }
    fill(address, base -> transaction.pending(cube).set(base, total / weight));
  }

  private void scale(int[] address, double numerator, double denominator) {
    CellTable stored = transaction.catalog().cube(cube).numbers();
    CellChanges changes = transaction.pending(cube);

    stored.forEach(
        total(address).leaves(),
        (base, value) -> changes.set(base, share(value, numerator, denominator)));
  }

  /**
   * Multiplies first, which keeps round numbers round, unless that leaves the range of a double.
   */
  private static double share(double value, double numerator, double denominator) {
    double product = value * numerator;
    return Double.isFinite(product) && Math.abs(product) >= Double.MIN_NORMAL
        ? product / denominator
        : value / denominator * numerator;
  }

  private void fill(int[] address, Consumer<int[]> write) {
    if (cube.type(address) == ElementType.NUMERIC) {
      write.accept(address);
      return;
    }
    Region.Total region = total(address);
    if (region.leaves().cells() > MAX_FILLED_CELLS) {
      throw refused(
          String.format(
              Locale.ROOT,
              "writing to %s would fill %,.0f base cells, and the limit is %,d",
              cube.describe(address),
              region.leaves().cells(),
              MAX_FILLED_CELLS));
    }
    for (WeightedCells beneath = new WeightedCells(region, region.leaves()); beneath.next(); ) {
      write.accept(beneath.address());
    }
  }

  private Region.Total total(int[] address) {
    return new Region.Total(cube, Area.ofCell(address));
  }

  /** Returns the address if the number can be written there. */
  static int[] checkNumber(CubeSchema cube, int[] address, double value, boolean spreads) {
    ElementType type = cube.type(address);
    if (!Double.isFinite(value)) {
      throw refused(cube.describe(address) + " cannot hold " + value);
    }
    if (type == ElementType.STRING) {
      throw refused(cube.describe(address) + " is a string cell, and cannot hold a number");
    }
    if (type == ElementType.CONSOLIDATED && !spreads) {
      throw refused(
          cube.describe(address)
              + " is consolidated; write to its base cells, or say how to spread the value");
    }
    return address;
  }

  static int[] checkText(CubeSchema cube, int[] address) {
    if (cube.type(address) != ElementType.STRING) {
      throw refused(cube.describe(address) + " is a numeric cell, and cannot hold text");
    }
    return address;
  }

  private static OrthantException refused(String message) {
    return new OrthantException(OrthantException.Code.INVALID_WRITE, message);
  }
}
