package dev.orthant.engine.plan;

import dev.orthant.engine.catalog.Region;
import dev.orthant.model.Area;

/**
 * A request for a rule's results in a region.
 *
 * @param checked whether they are the cells' final values, which must be of the cells' type, and
 *     not what {@code CONTINUE()} hands to an earlier rule
 */
public record Demand(Region.Ruled region, boolean checked) {
  public Demand within(Area part) {
    return new Demand(region.within(part), checked);
  }
}
