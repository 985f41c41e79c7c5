package dev.orthant.engine.planner;

import dev.orthant.engine.catalog.Region;
import dev.orthant.model.Dimension;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the planner came to where it is: the regions whose rules asked for the next.
 *
 * @param region the latest region, or null at the start
 * @param shifted the dimensions along which that region's rule moved to read the next
 * @param depth how deep the planner's recursion is
 */
record Trail(
    @Nullable Trail earlier, Region.@Nullable Ruled region, List<Dimension> shifted, int depth) {
  /** A rule takes about as much stack as this many levels of an expression. */
  private static final int DEPTH_OF_RULE = 4;

  static final Trail START = new Trail(null, null, List.of(), 0);

  Trail into(Region.Ruled next) {
    return new Trail(this, next, List.of(), depth + DEPTH_OF_RULE);
  }

  Trail shifting(List<Dimension> dimensions) {
    return new Trail(earlier, region, dimensions, depth);
  }

  Trail atDepth(int newDepth) {
    return new Trail(earlier, region, shifted, newDepth);
  }
}
