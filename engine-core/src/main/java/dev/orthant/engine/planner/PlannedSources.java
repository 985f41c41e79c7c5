package dev.orthant.engine.planner;

import dev.orthant.engine.catalog.Region;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.plan.CellWise;
import dev.orthant.engine.plan.Constant;
import dev.orthant.engine.plan.PlanNode;
import dev.orthant.engine.plan.Remap;
import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.rules.Expression;
import java.util.ArrayList;
import java.util.List;

/** Plans whatever a rule reads as nodes of their own. */
record PlannedSources(Planner planner) implements Sources {
  @Override
  public Expr cells(
      Region.Ruled reader,
      CubeSchema cube,
      List<Coordinate> coordinates,
      boolean computed,
      Trail trail) {
    Area area = reader.area();
    List<Dimension> shifted = new ArrayList<>();
    for (Coordinate coordinate : coordinates) {
      if (coordinate instanceof Coordinate.Along along && !along.map().isIdentity()) {
        shifted.add(reader.cube().dimension(along.axis()));
      }
    }
    Expr values =
        inlined(planner.cells(cube, Coordinate.image(coordinates, area), trail.shifting(shifted)));
    if (!(values instanceof PlanNode node)) {
      return values;
    }
    return planner.counted(
        new Remap(
            reader.cube(),
            area,
            node,
            coordinates.stream().map(coordinate -> coordinate.within(area)).toList()));
  }

  @Override
  public Expr ownCells(Region.Ruled reader, List<Region> regions, Trail trail) {
    return inlined(planner.union(reader.cube(), reader.area(), regions, false, trail));
  }

  @Override
  public Expr cellsByName(
      Region.Ruled reader, Expression.Lookup lookup, List<Expr> address, String reason) {
    planner.cycles().checkComputedAddress(reader, lookup);
    return planner.counted(new CellWise(reader, address, reason, type -> true));
  }

  private Expr inlined(PlanNode node) {
    if (planner.rewrites() && node instanceof Constant constant) {
      planner.log().fired("FoldConstants");
      return constant.value();
    }
    return node;
  }
}
