package dev.orthant.engine.write;

import dev.orthant.model.Doubles;
import dev.orthant.model.Hierarchy;
import dev.orthant.rules.Value;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.cube.CellSelection;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** Writes to the base cells beneath one cell, as whole columns, around the cells that are kept. */
public final class Splash {
  /** A held total that is off by no more than this share of itself has only been summed anew. */
  private static final double NOISE = 1e-14;

  private final Draft draft;
  private final int[] address;
  private final Zone zone;
  private final Rounding rounding;

  /** Which of the free cells take part. */
  public enum Reach {
    EVERY_CELL,
    FILLED_CELLS
  }

  public Splash(Draft draft, int[] address, Zone zone, Rounding rounding) {
    this.draft = draft;
    this.address = address;
    this.zone = zone;
    this.rounding = rounding;
  }

  public void setEach(Reach reach, double value) {
    double rounded = Doubles.present(rounding.round(value));
    draft.store(cells(reachOf(rounded, reach)), cell -> rounded);
  }

  public void addToEach(Reach reach, double amount) {
    CellSelection cells = cells(reach);
    store(cells, map(cells.values(), old -> rounding.round(Decimals.add(old, amount))));
  }

  /** Gives the cells one value, such that the total comes to this. */
  public void setEvenly(Reach reach, double total) {
    fillEvenly(reach, goal(total, keptSum()));
  }

  public void addEvenly(Reach reach, double amount) {
    CellSelection cells = cells(reach);
    double[] values = raisedEvenly(cells, amount);
    storeRounded(cells, values, sumOfRounded(cells, values));
  }

  /** Scales the filled cells to a new total or, if they have no total to scale, fills evenly. */
  public void scaleTo(DoubleUnaryOperator newTotal) {
    CellSelection cells = cells(Reach.FILLED_CELLS);
    double kept = keptSum();
    double free = zone.kept().isEmpty() ? draft.total(address) : sum(cells);
    double goal = goal(newTotal.applyAsDouble(Decimals.add(kept, free)), kept);
    if (goal == 0) {
      draft.store(cells, cell -> 0);
    } else if (free == 0) {
      fillEvenly(Reach.EVERY_CELL, goal);
    } else {
      storeRounded(cells, scaled(cells, goal, finite(free)), goal);
    }
  }

  /** Changes the total by a percentage, by scaling the filled cells. */
  public void changeByPercent(double percent) {
    double hundredths = Decimals.add(100, percent);
    if (percent != 0 && keptSum() != 0) {
      scaleTo(old -> Sum.share(old, hundredths, 100));
      return;
    }
    CellSelection cells = cells(Reach.FILLED_CELLS);
    double[] values = scaled(cells, hundredths, 100);
    storeRounded(cells, values, sumOfRounded(cells, values));
  }

  /** Brings a held total back to its value. Unlike a splash, it overwrites no data that cancel. */
  void restore(double total) {
    double lacking = finite(Decimals.add(total, -draft.total(address)));
    if (lacking == 0
        || (Decimals.places(lacking) < 0 && Math.abs(lacking) <= NOISE * Math.abs(total))) {
      return;
    }
    zone.checkHasFreeCells();
    CellSelection cells = cells(Reach.FILLED_CELLS);
    double free = sum(cells);
    double goal = finite(Decimals.add(free, lacking));
    if (free == 0 && Sum.of(weights(cells)) == 0) {
      cells = cells(Reach.EVERY_CELL);
    }
    double[] values = free == 0 ? raisedEvenly(cells, lacking) : scaled(cells, goal, free);
    if (!rounding.isNone()) {
      // The hold comes first: if the parts cannot be rounded to it, they stay as they are.
      rounding.apportion(values, weights(cells), goal);
    }
    store(cells, values);
  }

  private void fillEvenly(Reach reach, double goal) {
    CellSelection cells = cells(reachOf(goal, reach));
    double[] values = new double[cells.size()];
    Arrays.fill(values, goal == 0 ? 0 : evenShare(cells, goal));
    storeRounded(cells, values, goal);
  }

  private double[] raisedEvenly(CellSelection cells, double amount) {
    double share = evenShare(cells, amount);
    return map(cells.values(), old -> Decimals.add(old, share));
  }

  private double evenShare(CellSelection cells, double amount) {
    double weight = Sum.of(weights(cells));
    if (weight == 0) {
      throw zone.refuse(
          cells.size() == 0
              ? "there is no filled cell to spread over"
              : "the weights of the base cells to spread over add up to 0");
    }
    return Sum.share(amount, 1, weight);
  }

  private double[] scaled(CellSelection cells, double numerator, double denominator) {
    return map(cells.values(), old -> Sum.share(old, numerator, denominator));
  }

  /** A zero that is not stored need not be written to cells that are empty. */
  private Reach reachOf(double value, Reach reach) {
    return value == 0 && !draft.cube().storesZeros() ? Reach.FILLED_CELLS : reach;
  }

  private CellSelection cells(Reach reach) {
    return reach == Reach.EVERY_CELL
        ? draft.everyFreeCell(zone)
        : draft.filled(zone.area()).outside(zone.kept());
  }

  /** Returns what the free cells must add up to, for the total to be this when rounded. */
  private double goal(double total, double kept) {
    return finite(Decimals.add(rounding.round(total), -kept));
  }

  /** Returns what the cells' new values are to add up to, if they are rounded. */
  private double sumOfRounded(CellSelection cells, double[] values) {
    if (rounding.isNone()) {
      return 0;
    }
    double kept = keptSum();
    return goal(Decimals.add(kept, finite(Sum.weighted(values, weights(cells)))), kept);
  }

  private double keptSum() {
    return zone.kept().isEmpty() ? 0 : sum(draft.filled(zone.area()).inside(zone.kept()));
  }

  private double sum(CellSelection cells) {
    return Sum.weighted(cells.values(), weights(cells));
  }

  private double[] weights(CellSelection cells) {
    double[][] ofElements = new double[address.length][];
    for (int axis = 0; axis < address.length; axis++) {
      Hierarchy.Leaves leaves = draft.schema().dimension(axis).hierarchy().leaves(address[axis]);
      ofElements[axis] = new double[zone.area().get(axis).last() + 1];
      for (int leaf = 0; leaf < leaves.size(); leaf++) {
        ofElements[axis][leaves.id(leaf)] = leaves.weight(leaf);
      }
    }
    return cells.weights(ofElements);
  }

  private void storeRounded(CellSelection cells, double[] values, double goal) {
    if (!rounding.isNone() && !rounding.apportion(values, weights(cells), goal)) {
      throw zone.refuse(
          "cells of %d decimals cannot be made to add up to %s"
              .formatted(rounding.decimals().getAsInt(), Value.of(goal)));
    }
    store(cells, values);
  }

  private void store(CellSelection cells, double[] values) {
    draft.store(cells, cell -> Doubles.present(finite(values[cell])));
  }

  private double finite(double value) {
    if (!Double.isFinite(value)) {
      throw Draft.refused("the value of " + zone.name() + " would be too large for a number");
    }
    return value;
  }

  private static double[] map(double[] values, DoubleUnaryOperator change) {
    for (int cell = 0; cell < values.length; cell++) {
      values[cell] = change.applyAsDouble(values[cell]);
    }
    return values;
  }
}
