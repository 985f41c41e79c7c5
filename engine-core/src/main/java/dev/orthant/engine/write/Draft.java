package dev.orthant.engine.write;

import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Doubles;
import dev.orthant.model.OrthantException;
import dev.orthant.storage.cube.CellChanges;
import dev.orthant.storage.cube.CellSelection;
import dev.orthant.storage.cube.Cube;
import dev.orthant.storage.cube.Hold;
import dev.orthant.storage.table.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;

/** One write in the making: the cube so far, and a tally of the cells that were written. */
public final class Draft {
  private final Context context;
  private final Tally tally;
  private final List<Area> typed;
  private Cube cube;

  /** What a write needs of its transaction. */
  public interface Context {
    Parallel parallel();

    Holds holds();

    /** Returns the consolidation of the stored values, or NaN if it is too large. */
    double total(Cube cube, int[] address);

    /** Refuses base or string cells that the writer has no right to change. */
    void checkWritable(Area area);
  }

  /** Takes the areas that a batch has written so far, which no held total may take back. */
  public Draft(Cube cube, Context context, Tally tally, List<Area> typed) {
    this.typed = new ArrayList<>(typed);
    this.cube = cube;
    this.context = context;
    this.tally = tally;
  }

  public Cube cube() {
    return cube;
  }

  /** Returns the areas that were written, as far as holds matter to them. */
  public List<Area> typed() {
    return typed;
  }

  /**
   * Makes a write within an area of base cells, around the holds in it. Then brings each held total
   * that encloses the area back to its value, from the innermost outwards.
   */
  public void write(Area area, String name, Rounding rounding, Consumer<Zone> write) {
    context.checkWritable(area);
    Holds holds = context.holds();
    Zone zone = holds.zone(area, name);
    zone.checkHasFreeCells();
    Cube before = cube;
    write.accept(zone);

    if (holds.intersect(area)) {
      typed.add(area);
    }
    for (Hold hold : holds.enclosing(area)) {
      Zone rest = holds.rest(hold, name, typed);
      context.checkWritable(rest.area());
      new Splash(this, hold.address(), rest, rounding)
          .restore(context.total(before, hold.address()));
    }
  }

  /** Empties the zone's cells that are not kept. */
  public void clear(Zone zone) {
    store(filled(zone.area()).outside(zone.kept()), cell -> Doubles.NULL);
  }

  public void setText(int[] address, String text) {
    context.checkWritable(Area.ofCell(address));
    CellChanges changes = new CellChanges(cube);
    changes.set(address, text);
    tally.add(address);
    store(changes);
  }

  public void clearTexts(Area area) {
    context.checkWritable(area);
    CellChanges changes = new CellChanges(cube);
    cube.texts().forEach(area, (address, unused) -> changes.clear(address));
    inSteps(scratch -> scratch.store(changes));
  }

  CubeSchema schema() {
    return cube.schema();
  }

  double total(int[] address) {
    return context.total(cube, address);
  }

  CellSelection filled(Area area) {
    return CellSelection.filled(cube, area, context.parallel());
  }

  CellSelection everyFreeCell(Zone zone) {
    FillLimitException.check(zone.area().cells(), zone.name());
    return CellSelection.every(cube, zone.area(), context.parallel()).outside(zone.kept());
  }

  void store(CellSelection cells, IntToDoubleFunction valueOfCell) {
    tally.add(cells);
    cube = cells.with(valueOfCell);
  }

  void store(CellChanges changes) {
    cube = cube.with(List.of(changes), CellChanges.DuplicatePolicy.SUM, context.parallel());
  }

  /**
   * Runs steps that may write a cell several times, and tallies only the cells that end changed.
   */
  void inSteps(Consumer<Draft> steps) {
    Draft scratch = new Draft(cube, context, new Tally(schema(), List.of()), List.of());
    steps.accept(scratch);
    scratch.cube.forEachDifference(cube, (address, oldValue, newValue) -> tally.add(address));
    cube = scratch.cube;
  }

  public static OrthantException refused(String message) {
    return new OrthantException(OrthantException.Code.INVALID_WRITE, message);
  }
}
