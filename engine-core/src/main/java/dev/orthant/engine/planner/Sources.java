package dev.orthant.engine.planner;

import dev.orthant.engine.catalog.Region;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.expr.Expr;
import dev.orthant.model.CubeSchema;
import dev.orthant.rules.Expression;
import java.util.List;

/** Supplies the formulas for the cells that a region's rule reads. */
interface Sources {
  /**
   * Returns the cells of a cube at the given coordinates.
   *
   * @param computed whether the rule works some coordinate out, and does not just name or keep it
   */
  Expr cells(
      Region.Ruled reader,
      CubeSchema cube,
      List<Coordinate> coordinates,
      boolean computed,
      Trail trail);

  /** Returns the reader's own cells, as other regions calculate them. */
  Expr ownCells(Region.Ruled reader, List<Region> regions, Trail trail);

  /** Returns the cells that formulas of a cube's name and of element names spell out. */
  Expr cellsByName(
      Region.Ruled reader, Expression.Lookup lookup, List<Expr> address, String reason);
}
