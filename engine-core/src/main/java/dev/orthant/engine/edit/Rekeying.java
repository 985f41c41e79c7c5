package dev.orthant.engine.edit;

import dev.orthant.model.Area;
import dev.orthant.model.ElementMapping;
import dev.orthant.storage.cube.CellChanges;
import dev.orthant.storage.cube.Cube;
import dev.orthant.storage.table.Parallel;
import dev.orthant.storage.table.Segment;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Gives a cube's cells the element ids of another version of its dimensions. */
public final class Rekeying {
  private final List<ElementMapping> axes;
  private final Parallel parallel;
  private final Area keptNumbers;
  private final Area keptTexts;

  /** Receives a {@code Double} or a {@code String}. The address is reused. */
  @FunctionalInterface
  public interface Visitor {
    void cell(int[] address, Object value);
  }

  public Rekeying(List<ElementMapping> axes, Parallel parallel) {
    this.axes = axes;
    this.parallel = parallel;
    this.keptNumbers = Area.of(axes.stream().map(ElementMapping::keptLeaves).toList());
    this.keptTexts = Area.of(axes.stream().map(ElementMapping::kept).toList());
  }

  /**
   * Returns {@code empty} with the options and cells of {@code cube}, but not its holds.
   *
   * @param leftBehind receives the cells, by their old ids, whose element is gone or has children
   */
  public Cube carry(Cube cube, Cube empty, Visitor leftBehind) {
    Cube kept = withoutHomeless(cube, leftBehind);
    Cube target = empty.withStoresZeros(cube.storesZeros());
    Optional<List<Segment>> numbers =
        new SegmentRekeying(axes, keptNumbers, kept.numbers(), target.numbers()).run(parallel);
    Optional<List<Segment>> texts =
        new SegmentRekeying(axes, keptTexts, kept.texts(), target.texts()).run(parallel);

    Cube carried = target.withSegments(numbers.orElse(List.of()), texts.orElse(List.of()));
    CellChanges sortedAgain = new CellChanges(carried);
    int[] mapped = new int[axes.size()];
    Visitor put =
        (address, value) -> {
          Arrays.setAll(mapped, axis -> axes.get(axis).id(address[axis]));
          sortedAgain.put(mapped, value);
        };
    if (numbers.isEmpty()) {
      kept.numbers().forEach(cube.schema().base(), put::cell);
    }
    if (texts.isEmpty()) {
      forEachText(kept, put);
    }
    return apply(carried, sortedAgain);
  }

  /** Visits the cells of a cube that hold text. */
  public static void forEachText(Cube cube, Visitor visitor) {
    cube.withSegments(List.of(), cube.texts().table().segments())
        .forEachDifference(
            cube.withSegments(List.of(), List.of()),
            (address, none, text) -> visitor.cell(address, String.valueOf(text)));
  }

  private Cube withoutHomeless(Cube cube, Visitor leftBehind) {
    CellChanges cleared = new CellChanges(cube);
    Visitor leave =
        (address, value) -> {
          leftBehind.cell(address, value);
          cleared.put(address, null);
        };
    cube.schema()
        .base()
        .minus(keptNumbers)
        .forEach(area -> cube.numbers().forEach(area, leave::cell));
    if (!keptTexts.containsAll(cube.schema().all())) {
      forEachText(
          cube,
          (address, text) -> {
            if (!keptTexts.contains(address)) {
              leave.cell(address, text);
            }
          });
    }
    return apply(cube, cleared);
  }

  private Cube apply(Cube cube, CellChanges changes) {
    return cube.with(List.of(changes), CellChanges.DuplicatePolicy.SUM, parallel);
  }
}
