package dev.orthant.engine.planner;

import dev.orthant.engine.catalog.Region;
import dev.orthant.engine.catalog.Regions;
import dev.orthant.engine.expr.ByElement;
import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.ElementMap;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Folder;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.plan.CellWise;
import dev.orthant.engine.plan.Constant;
import dev.orthant.engine.plan.PlanNode;
import dev.orthant.engine.plan.Remap;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.ElementSet;
import dev.orthant.model.Schema;
import dev.orthant.rules.Addresses;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Operation;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Logic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a rule's expression into one formula over a region, planning the cells that it reads.
 *
 * <p>Where no single formula will do, as when a condition on coordinates holds in only a part of
 * the region, it gives up and says how to {@link #split} the region.
 */
final class RuleTranslator implements Expression.Visitor<Expr> {
  /** Past this, calculating both branches of a condition is cheaper than planning each part. */
  private static final int MAX_PARTS_FOR_CONDITION = 16;

  /** Past this, reading cell by cell is cheaper than planning each part. */
  private static final int MAX_PARTS_FOR_ADDRESS = 4096;

  private final Planner planner;
  private final Folder folder;
  private final Region.Ruled region;
  private final Area area;
  private final Trail trail;
  private List<Area> split = List.of();
  private int depth;

  RuleTranslator(Planner planner, Region.Ruled region, Trail trail) {
    this.planner = planner;
    this.folder = planner.folder();
    this.region = region;
    this.area = region.area();
    this.trail = trail;
  }

  /** Returns the formula, which means nothing if {@link #split} then has parts. */
  Expr translate(Expression expression) {
    depth++;
    Expr formula = split.isEmpty() ? expression.accept(this) : Literal.NULL;
    depth--;
    return formula;
  }

  List<Area> split() {
    return split;
  }

  static Expr elementNames(Region region, int axis) {
    Dimension dimension = region.cube().dimension(axis);
    return ByElement.of(axis, region.area().get(axis), id -> Value.of(dimension.elementName(id)));
  }

  @Override
  public Expr literal(Expression.Literal literal) {
    return new Literal(literal.value());
  }

  @Override
  public Expr currentElement(Expression.CurrentElement element) {
    return elementNames(region, element.axis());
  }

  @Override
  public Expr stet(Expression.Stet stet) {
    return read(
        planner.union(
            region.cube(), area, Regions.beneath(planner.catalog(), region), false, here()));
  }

  @Override
  public Expr proceed(Expression.Continue proceed) {
    return read(
        planner.union(
            region.cube(), area, Regions.after(planner.catalog(), region), false, here()));
  }

  @Override
  public Expr call(Expression.Call call) {
    if (call.operation() == Logic.IF) {
      return condition(call.operands());
    }
    List<Expr> arguments = new ArrayList<>();
    for (Expression operand : call.operands()) {
      arguments.add(translate(operand));
    }
    return fold(call.operation(), arguments);
  }

  private Expr condition(List<Expression> operands) {
    Expr condition = translate(operands.get(0));
    if (planner.rewrites() && split.isEmpty()) {
      Expr truth =
          condition instanceof ByElement
              ? folder.call(Logic.IF, condition, Literal.ONE, Literal.NULL)
              : condition;
      if (truth instanceof Literal constant) {
        planner.log().fired("PruneCondition");
        Value verdict = Logic.truth(constant.value());
        return verdict.isError()
            ? new Literal(verdict)
            : translate(operands.get(verdict.isNull() ? 2 : 1));
      }
      // A condition between coordinates alone is best left to the tables of its elements.
      if (readsCells(operands.get(1)) || readsCells(operands.get(2))) {
        if (truth instanceof ByElement table) {
          split = Splits.by(table.axis(), area, id -> table.get(id).getClass());
        } else if (isOfCoordinates(truth)) {
          split = Splits.separating(truth, area, 1, MAX_PARTS_FOR_CONDITION);
        }
      }
    }
    return fold(
        Logic.IF, List.of(condition, translate(operands.get(1)), translate(operands.get(2))));
  }

  private Expr fold(Operation operation, List<Expr> arguments) {
    if (!split.isEmpty()) {
      return Literal.NULL;
    }
    Expr folded =
        planner.rewrites()
            ? folder.call(operation, arguments)
            : folder.tabulate(new Call(operation, arguments));
    if (planner.rewrites()
        && folded.size() <= arguments.stream().mapToInt(Expr::size).sum()
        && !(folded instanceof ByElement)) {
      planner.log().fired("FoldConstants");
    }
    return folded;
  }

  @Override
  public Expr reference(Expression.Reference reference) {
    List<Coordinate> coordinates = new ArrayList<>();
    for (int axis = 0; axis < area.axes(); axis++) {
      Expression.Step step = reference.steps().get(axis);
      Dimension dimension = region.cube().dimension(axis);
      if (step instanceof Expression.Step.Fixed fixed) {
        coordinates.add(new Coordinate.Fixed(fixed.element()));
      } else if (step.equals(Expression.Step.STAY)) {
        coordinates.add(Coordinate.same(axis));
      } else {
        Coordinate shifted = along(axis, id -> step.from(id, dimension));
        if (shifted == null) {
          return Literal.NULL;
        }
        coordinates.add(shifted);
      }
    }
    return read(region.cube(), coordinates);
  }

  @Override
  public Expr lookup(Expression.Lookup lookup) {
    Expr cubeName = translate(lookup.cube());
    if (!(cubeName instanceof Literal name)) {
      return byAddress(lookup, cubeName, 0);
    }
    Schema schema = planner.catalog().schema();
    CubeSchema cube = Addresses.cube(name.value(), region.cube(), schema);
    boolean wellFormed = cube != null && cube.axes() == lookup.coordinates().size();

    // Every name is planned, used or not, because a cell needs them all.
    List<Expr> names = new ArrayList<>();
    for (int axis = 0; axis < lookup.coordinates().size(); axis++) {
      Expression coordinate = lookup.coordinates().get(axis);
      boolean unchanged =
          cube != null && wellFormed && keepsElement(coordinate, cube.dimension(axis));
      names.add(unchanged ? Literal.NULL : translate(coordinate));
    }
    if (!split.isEmpty()) {
      return Literal.NULL;
    }
    for (Expr element : names) {
      if (!isOfCoordinates(element) || Long.bitCount(element.axes()) > 1) {
        return byAddress(lookup, element, 1);
      }
    }
    if (cube == null || !wellFormed) {
      return new Literal(
          cube == null
              ? Addresses.cubeError(name.value(), schema)
              : Addresses.arityError(cube, names.size()));
    }
    List<Coordinate> coordinates = new ArrayList<>();
    for (int axis = 0; axis < cube.axes(); axis++) {
      Dimension dimension = cube.dimension(axis);
      Coordinate coordinate =
          lookup.coordinates().get(axis) instanceof Expression.CurrentElement current
                  && keepsElement(current, dimension)
              ? Coordinate.same(current.axis())
              : resolve(names.get(axis), dimension);
      if (coordinate == null) {
        return split.isEmpty() ? errorsOf(names.get(axis), dimension) : Literal.NULL;
      }
      coordinates.add(coordinate);
    }
    return cube.attributesOf().isPresent() && Long.bitCount(axesOf(coordinates)) <= 1
        ? attribute(cube, coordinates)
        : read(cube, coordinates);
  }

  private boolean keepsElement(Expression coordinate, Dimension target) {
    return coordinate instanceof Expression.CurrentElement current
        && region.cube().dimension(current.axis()).equals(target);
  }

  /** Returns the coordinate that a name gives, or null if it names no element in some cells. */
  private @Nullable Coordinate resolve(Expr name, Dimension dimension) {
    if (name instanceof ByElement table) {
      return along(table.axis(), id -> Addresses.element(table.get(id), dimension));
    }
    int element = Addresses.element(((Literal) name).value(), dimension);
    return element < 0 ? null : new Coordinate.Fixed(element);
  }

  private static Expr errorsOf(Expr name, Dimension dimension) {
    if (name instanceof ByElement table) {
      return ByElement.of(
          table.axis(), table.elements(), id -> Addresses.elementError(table.get(id), dimension));
    }
    return new Literal(Addresses.elementError(((Literal) name).value(), dimension));
  }

  /** Returns null if the function gives -1 for any element, and splits if not for all. */
  private @Nullable Coordinate along(int axis, IntUnaryOperator function) {
    ElementSet elements = area.get(axis);
    int[] targets = Arrays.stream(elements.toArray()).map(function).toArray();
    if (Arrays.stream(targets).allMatch(target -> target >= 0)) {
      return new Coordinate.Along(axis, ElementMap.of(elements, id -> targets[elements.rank(id)]));
    }
    split = Splits.by(axis, area, id -> targets[elements.rank(id)] >= 0);
    return null;
  }

  /** Handles a lookup with a name that is too changeable for a map. */
  private Expr byAddress(Expression.Lookup lookup, Expr name, int freeAxes) {
    if (split.isEmpty() && isOfCoordinates(name)) {
      split = Splits.separating(name, area, freeAxes, MAX_PARTS_FOR_ADDRESS);
    }
    List<Expr> address = lookup.operands().stream().map(this::translate).toList();
    if (!split.isEmpty()) {
      return Literal.NULL;
    }
    planner.cycles().checkComputedAddress(region, lookup);
    String reason =
        isOfCoordinates(name)
            ? "a name in an address depends on several large dimensions"
            : "an address is computed from cell values";
    return planner.counted(new CellWise(region, address, reason, type -> true));
  }

  private Expr attribute(CubeSchema cube, List<Coordinate> coordinates) {
    long axes = axesOf(coordinates);
    int axis = axes == 0 ? 0 : Long.numberOfTrailingZeros(axes);
    int[] address = area.firstCell();
    return ByElement.of(
        axis,
        axes == 0 ? ElementSet.of(address[axis]) : area.get(axis),
        id -> {
          address[axis] = id;
          return planner
              .catalog()
              .stored(
                  cube, new int[] {coordinates.get(0).at(address), coordinates.get(1).at(address)});
        });
  }

  private Expr read(CubeSchema cube, List<Coordinate> coordinates) {
    List<Dimension> shifted = new ArrayList<>();
    for (Coordinate coordinate : coordinates) {
      if (coordinate instanceof Coordinate.Along along && !along.map().isIdentity()) {
        shifted.add(region.cube().dimension(along.axis()));
      }
    }
    Area source = Area.of(cube.axes(), axis -> coordinates.get(axis).image(area));
    Expr values = read(planner.cells(cube, source, here().shifting(shifted)));
    if (!(values instanceof PlanNode node)) {
      return values;
    }
    List<Coordinate> narrowed =
        coordinates.stream().map(coordinate -> coordinate.within(area)).toList();
    return planner.counted(new Remap(region.cube(), area, node, narrowed));
  }

  private Expr read(PlanNode node) {
    if (planner.rewrites() && node instanceof Constant constant) {
      planner.log().fired("FoldConstants");
      return constant.value();
    }
    return node;
  }

  private Trail here() {
    return trail.atDepth(trail.depth() + depth);
  }

  private long axesOf(List<Coordinate> coordinates) {
    return coordinates.stream().mapToLong(Coordinate::axes).reduce(0, (a, b) -> a | b)
        & area.wideAxes();
  }

  private static boolean isOfCoordinates(Expr formula) {
    return formula.leaves(PlanNode.class).isEmpty();
  }

  private static boolean readsCells(Expression expression) {
    if (expression instanceof Expression.Call) {
      for (Expression operand : expression.operands()) {
        if (readsCells(operand)) {
          return true;
        }
      }
      return false;
    }
    return !(expression instanceof Expression.Literal
        || expression instanceof Expression.CurrentElement);
  }
}
