package dev.orthant.engine.write;

import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Doubles;
import dev.orthant.model.ElementSet;
import dev.orthant.storage.cube.Addresses;
import dev.orthant.storage.cube.CellTable;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Replaces the cells beneath one cell by those beneath another, element by paired element. */
public final class Copy {
  /** Each turn is a pass over the cells. There are several only where paths share an element. */
  private static final int MAX_TURNS = 10_000;

  private final CubeSchema cube;
  private final int[] from;
  private final int[] to;
  private final Source source;
  private final List<List<Pairs>> turnsOfAxes;

  /** The values to copy, as they were before the copy. */
  public interface Source {
    /** Returns a cell's number in the encoding of {@link Doubles}, or refuses an error. */
    double value(int[] address);

    /** Visits the filled cells of an area. */
    void forEach(Area area, CellTable.Visitor visitor);
  }

  /** Takes two numeric cells, and refuses them if they overlap. */
  public Copy(CubeSchema cube, int[] from, int[] to, Source source) {
    this.cube = cube;
    this.from = from;
    this.to = to;
    this.source = source;
    this.turnsOfAxes =
        IntStream.range(0, cube.axes())
            .mapToObj(axis -> Pairs.inTurns(cube.dimension(axis), from[axis], to[axis]))
            .toList();
  }

  public void asIs(Draft draft, Zone zone, Rounding rounding) {
    draft.inSteps(
        scratch -> {
          copy(scratch, zone, value -> value);
          round(scratch, zone, rounding);
        });
  }

  /** Copies the source as if its total were another. */
  public void like(double total, Draft draft, Zone zone, Rounding rounding) {
    double old = source.value(from);
    if (Doubles.isNull(old) || (old == 0 && total != 0)) {
      throw Draft.refused(
          "cannot write to %s: its model %s has no total to scale"
              .formatted(zone.name(), cube.describe(from)));
    }
    if (total == 0) {
      draft.clear(zone);
      return;
    }
    draft.inSteps(
        scratch -> {
          copy(scratch, zone, value -> Sum.share(value, total, old));
          if (zone.kept().isEmpty()) {
            round(scratch, zone, rounding);
          } else {
            new Splash(scratch, to, zone, rounding).scaleTo(unused -> total);
          }
        });
  }

  private void copy(Draft draft, Zone zone, DoubleUnaryOperator scale) {
    Area turns = Area.of(cube.axes(), axis -> ElementSet.range(0, turnsOfAxes.get(axis).size()));
    if (turns.cells() > MAX_TURNS) {
      throw Draft.refused(
          "cannot copy to " + zone.name() + ": too many paths lead to the cells beneath it");
    }
    Addresses.forEach(
        turns,
        (indexes, unused) -> {
          List<Pairs> pairs =
              IntStream.range(0, cube.axes())
                  .mapToObj(axis -> turnsOfAxes.get(axis).get(indexes[axis]))
                  .toList();
          CopyTurn turn = new CopyTurn(draft, zone, pairs);
          source.forEach(
              turn.sources(), (address, value) -> turn.put(address, scale.applyAsDouble(value)));
          turn.finish();
        });
  }

  private void round(Draft draft, Zone zone, Rounding rounding) {
    if (!rounding.isNone()) {
      new Splash(draft, to, zone, rounding).changeByPercent(0);
    }
  }
}
