package dev.orthant.engine.write;

import dev.orthant.engine.catalog.Region;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.OrthantException;
import dev.orthant.storage.cube.Cube;
import dev.orthant.storage.cube.Hold;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;

/**
 * A cube's holds, and what each means for a write. One that encloses the written cells is brought
 * back to its value by its other cells. Any other keeps its cells as they are.
 */
public final class Holds {
  private final CubeSchema cube;
  private final List<Hold> source;
  private final List<Held> held;

  private record Held(Hold hold, Area leaves) {
    boolean encloses(Area area) {
      return leaves.containsAll(area) && !leaves.equals(area);
    }
  }

  public Holds(Cube cube) {
    this.cube = cube.schema();
    this.source = cube.holds();
    this.held =
        source.stream().map(hold -> new Held(hold, leaves(cube.schema(), hold.address()))).toList();
  }

  /** Returns the base cells beneath a numeric cell. */
  public static Area leaves(CubeSchema cube, int[] address) {
    return new Region.Total(cube, Area.ofCell(address)).leaves();
  }

  /** Whether these are still the holds of a later version of the cube. */
  public boolean areThoseOf(Cube later) {
    return cube.equals(later.schema()) && source.equals(later.holds());
  }

  /** Whether any of these base cells is held, or lies beneath a held total. */
  public boolean intersect(Area area) {
    return !held.isEmpty() && held.stream().anyMatch(each -> each.leaves.intersects(area));
  }

  /** Returns an area in which the cells of the holds within it, or across it, are kept. */
  Zone zone(Area area, String name) {
    List<Held> within = within(area);
    return new Zone(area, name, clip(within.stream().map(Held::leaves), area), describe(within));
  }

  /** Returns the cells of a held total that can make up for what was typed within it. */
  Zone rest(Hold hold, String name, List<Area> typed) {
    Area area = leaves(cube, hold.address());
    List<Held> within = within(area);
    Stream<Area> others = within.stream().filter(each -> !each.hold.equals(hold)).map(Held::leaves);
    return new Zone(
        area, name, clip(Stream.concat(others, typed.stream()), area), describe(within));
  }

  private List<Held> within(Area area) {
    return held.stream()
        .filter(each -> each.leaves.intersects(area) && !each.encloses(area))
        .toList();
  }

  private static List<Area> clip(Stream<Area> parts, Area area) {
    return parts.filter(area::intersects).map(area::intersect).toList();
  }

  /** Returns the holds that enclose an area, each before those that enclose it. */
  List<Hold> enclosing(Area area) {
    return held.stream()
        .filter(each -> each.encloses(area))
        .sorted(Comparator.comparingDouble(each -> each.leaves.cells()))
        .map(Held::hold)
        .toList();
  }

  /** Refuses a change that was made with no regard to the holds, unless it kept their values. */
  public void checkKept(Cube before, Cube after, ToDoubleBiFunction<Cube, int[]> total) {
    List<Held> broken =
        held.stream()
            .filter(
                each ->
                    total.applyAsDouble(before, each.hold.address())
                        != total.applyAsDouble(after, each.hold.address()))
            .toList();
    if (!broken.isEmpty()) {
      throw new OrthantException(
          OrthantException.Code.HELD,
          "the load would change what is held: " + Zone.list(describe(broken)));
    }
  }

  private List<String> describe(List<Held> some) {
    return some.stream().map(each -> cube.describe(each.hold.address())).toList();
  }
}
