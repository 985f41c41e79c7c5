package dev.orthant.engine.planner;

import dev.orthant.engine.catalog.Region;
import dev.orthant.engine.catalog.Regions;
import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.expr.TypeCheck;
import dev.orthant.engine.plan.PlanNode;
import dev.orthant.engine.plan.Remap;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.rules.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Plans rules that refer to each other side by side, as gross and net amounts may, by unrolling
 * them into one formula. Whether a cell then needs itself is part of that formula, so the cost
 * follows the filled cells even where the cycle is real.
 *
 * <p>What they read at a computed address, such as last month's, is planned as usual. A cycle that
 * way makes some area need itself again, and so is found.
 */
final class LocalCycle implements Sources {
  private static final int MAX_MEMBERS = 16;

  private final Planner planner;
  private final Sources planned;
  private final Region.Ruled root;
  private final Area area;
  private final List<Region.Ruled> members = new ArrayList<>();
  private List<Area> split = List.of();

  private LocalCycle(Planner planner, Region.Ruled root) {
    this.planner = planner;
    this.planned = new PlannedSources(planner);
    this.root = root;
    this.area = root.area();
    members.add(root);
  }

  /** Translates a suspect region, or throws to have it calculated cell by cell. */
  static Translation translate(Planner planner, Region.Ruled region, Trail trail) {
    return new LocalCycle(planner, region).translate(trail);
  }

  private Translation translate(Trail trail) {
    List<Expr> bodies = new ArrayList<>();
    while (bodies.size() < members.size()) {
      Region.Ruled member = members.get(bodies.size());
      Translation body = RuleTranslator.translate(planner, this, member, trail.into(root));
      List<Area> parts = split.isEmpty() ? body.split() : split;
      if (!parts.isEmpty()) {
        return Translation.splitInto(parts.stream().map(this::asRoot).toList());
      }
      bodies.add(planner.folder().call(TypeCheck.of(member.type()), body.formula()));
    }
    planner.log().fired("UnrollCycle");
    return Translation.of(
        new Unrolling(planner.folder(), bodies, members.stream().map(this::describe).toList())
            .formula()
            .orElseThrow(this::notLocal));
  }

  @Override
  public Expr cells(
      Region.Ruled reader,
      CubeSchema cube,
      List<Coordinate> coordinates,
      boolean computed,
      Trail trail) {
    Area source = Coordinate.image(coordinates, reader.area());
    if (computed || !planner.cycles().touches(cube, source)) {
      return fromRoot(planned.cells(reader, cube, coordinates, computed, trail));
    }
    boolean sideBySide =
        cube.equals(reader.cube())
            && source.wideAxes() == area.wideAxes()
            && Arrays.stream(Axes.toArray(area.wideAxes()))
                .allMatch(axis -> coordinates.get(axis).equals(Coordinate.same(axis)));
    if (!sideBySide
        || members.size() > MAX_MEMBERS
        || !planner.cycles().tangled(cube, source).isEmpty()) {
      throw notLocal();
    }
    List<Region> regions = Regions.of(planner.catalog(), cube, source);
    if (regions.size() > 1) {
      split = regions.stream().map(Region::area).toList();
      return Literal.NULL;
    }
    if (!(regions.get(0) instanceof Region.Ruled member)) {
      throw notLocal();
    }
    if (!members.contains(member)) {
      members.add(member);
    }
    return new Unrolling.Member(members.indexOf(member), area.wideAxes(), member.type());
  }

  @Override
  public Expr ownCells(Region.Ruled reader, List<Region> regions, Trail trail) {
    if (!regions.stream().allMatch(Region.Stored.class::isInstance)) {
      throw notLocal();
    }
    return fromRoot(planned.ownCells(reader, regions, trail));
  }

  @Override
  public Expr cellsByName(
      Region.Ruled reader, Expression.Lookup lookup, List<Expr> address, String reason) {
    throw notLocal();
  }

  private Restart notLocal() {
    return planner.cycles().foundTangled(root);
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
