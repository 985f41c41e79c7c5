package dev.orthant.engine.planner;

import dev.orthant.engine.catalog.Region;
import dev.orthant.engine.catalog.Regions;
import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.expr.TypeCheck;
import dev.orthant.engine.plan.CellWise;
import dev.orthant.engine.plan.Compute;
import dev.orthant.engine.plan.PlanNode;
import dev.orthant.engine.plan.Remap;
import dev.orthant.engine.plan.Union;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Plans rules that refer to each other only side by side, as gross and net amounts may, by
 * unrolling them into one formula. Whether a cell then needs itself is part of that formula, so the
 * cost follows the filled cells even where the cycle is real.
 */
final class LocalCycle implements Sources {
  private static final int MAX_MEMBERS = 16;

  private final Planner planner;
  private final Sources planned;
  private final Area area;
  private final List<Region.Ruled> members = new ArrayList<>();
  private List<Area> split = List.of();
  private boolean local = true;

  private LocalCycle(Planner planner, Region.Ruled root) {
    this.planner = planner;
    this.planned = new PlannedSources(planner);
    this.area = root.area();
    members.add(root);
  }

  /** Plans a marked region: as a formula if its cycles are local, else cell by cell. */
  static PlanNode plan(Planner planner, Region.Ruled region, Trail trail) {
    LocalCycle cycle = new LocalCycle(planner, region);
    Optional<Expr> formula = cycle.translate(trail);
    if (formula.isPresent()) {
      planner.log().fired("UnrollCycle");
      return Compute.of(region.cube(), region.area(), formula.get(), region.rule(), false);
    }
    if (cycle.local && !cycle.split.isEmpty()) {
      return Union.of(
          region.cube(),
          region.area(),
          cycle.split.stream()
              .map(part -> plan(planner, region.within(cycle.asRoot(part)), trail))
              .toList());
    }
    List<Expr> address = new ArrayList<>(List.of(new Literal(Value.of(region.cube().name()))));
    IntStream.range(0, region.area().axes())
        .forEach(axis -> address.add(RuleTranslator.elementNames(region, axis)));
    return new CellWise(
        region, address, "its cells may need their own values", region.type()::equals);
  }

  private Optional<Expr> translate(Trail trail) {
    List<Expr> bodies = new ArrayList<>();
    while (bodies.size() < members.size()) {
      Region.Ruled member = members.get(bodies.size());
      RuleTranslator translator = new RuleTranslator(planner, this, member, trail.into(member));
      bodies.add(
          planner
              .folder()
              .call(TypeCheck.of(member.type()), translator.translate(member.rule().body())));
      split = split.isEmpty() ? translator.split() : split;
      local &= members.size() <= MAX_MEMBERS;
      if (!local || !split.isEmpty()) {
        return Optional.empty();
      }
    }
    return new Unrolling(planner.folder(), bodies, members.stream().map(this::describe).toList())
        .formula();
  }

  @Override
  public Expr cells(
      Region.Ruled reader, CubeSchema cube, List<Coordinate> coordinates, Trail trail) {
    Area source = Coordinate.image(coordinates, reader.area());
    if (!planner.cycles().touches(cube, source)) {
      return fromRoot(planned.cells(reader, cube, coordinates, trail));
    }
    List<Region> regions = Regions.of(planner.catalog(), cube, source);
    boolean sideBySide =
        cube.equals(reader.cube())
            && source.wideAxes() == area.wideAxes()
            && Arrays.stream(Axes.toArray(area.wideAxes()))
                .allMatch(axis -> coordinates.get(axis).equals(Coordinate.same(axis)));
    if (sideBySide && regions.size() > 1) {
      split = regions.stream().map(Region::area).toList();
    } else if (sideBySide && regions.get(0) instanceof Region.Ruled member) {
      if (!members.contains(member)) {
        members.add(member);
      }
      return new Unrolling.Member(members.indexOf(member), area.wideAxes(), member.type());
    } else {
      local = false;
    }
    return Literal.NULL;
  }

  @Override
  public Expr ownCells(Region.Ruled reader, List<Region> regions, Trail trail) {
    local &= regions.stream().allMatch(Region.Stored.class::isInstance);
    return local ? fromRoot(planned.ownCells(reader, regions, trail)) : Literal.NULL;
  }

  @Override
  public Expr cellsByName(
      Region.Ruled reader, Expression.Lookup lookup, List<Expr> address, String reason) {
    local = false;
    return Literal.NULL;
  }

  /** Returns what a member reads as the root's cell beside it sees it. */
  private Expr fromRoot(Expr values) {
    if (!(values instanceof PlanNode node) || node.area().equals(area)) {
      return values;
    }
    return new Remap(
        node.cube(),
        area,
        node,
        IntStream.range(0, area.axes())
            .mapToObj(axis -> Coordinate.same(axis).within(node.area()))
            .toList());
  }

  private Area asRoot(Area part) {
    return Area.of(
        area.axes(), axis -> (Axes.contains(area.wideAxes(), axis) ? part : area).get(axis));
  }

  private String describe(Region.Ruled member) {
    StringJoiner text = new StringJoiner(", ", member.cube().name() + "[", "]");
    for (int axis = 0; axis < area.axes(); axis++) {
      Dimension dimension = member.cube().dimension(axis);
      text.add(
          area.get(axis).size() > 1
              ? "this " + dimension.name()
              : dimension.elementName(member.area().get(axis).first()));
    }
    return text.toString();
  }
}
