package dev.orthant.engine.planner;

import dev.orthant.engine.catalog.Region;
import dev.orthant.engine.expr.Axes;
import dev.orthant.model.Area;
import dev.orthant.model.Dimension;
import dev.orthant.model.ElementSet;
import dev.orthant.rules.Rule;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Notices rules that recur along a dimension, such as a roll-forward, and cuts their regions into
 * single elements of it. Each element is then calculated once, where whole areas that shrink by an
 * element at a time would cost the square.
 */
final class Steps {
  /** An area that shrinks by more than this at each turn soon ends, and is better left whole. */
  private static final int MAX_SHRINK = 16;

  /** A recursion that takes more rules than this to come round is not looked for. */
  private static final int MAX_RULES_PER_TURN = 2048;

  private final Map<Rule, Long> axesOfRule = new HashMap<>();
  private final Set<Dimension> everShifted = new HashSet<>();

  /** Says that a rule has been found to recur, so that regions planned whole should be cut. */
  static final class Found extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Found() {
      super(null, null, false, false);
    }
  }

  /** Throws if the region shows, for the first time, that its rule recurs. */
  void watch(Region.Ruled region, Trail trail) {
    everShifted.addAll(trail.shifted());
    long known = axesOfRule.getOrDefault(region.rule(), 0L);
    int[] suspects =
        Arrays.stream(Axes.toArray(region.area().wideAxes() & ~known))
            .filter(axis -> everShifted.contains(region.cube().dimension(axis)))
            .toArray();
    Set<Dimension> shifted = new HashSet<>();
    Trail step = trail;
    for (int turn = 0;
        suspects.length > 0 && step != null && turn < MAX_RULES_PER_TURN;
        turn++, step = step.earlier()) {
      shifted.addAll(step.shifted());
      Region.Ruled outer = step.region();
      if (outer != null && outer.rule().equals(region.rule())) {
        for (int axis : suspects) {
          if (shifted.contains(region.cube().dimension(axis))
              && shrinksSlowly(outer.area().get(axis), region.area().get(axis))) {
            axesOfRule.put(region.rule(), known | Axes.of(axis));
            throw new Found();
          }
        }
        return;
      }
    }
  }

  private static boolean shrinksSlowly(ElementSet outer, ElementSet inner) {
    return !outer.equals(inner)
        && outer.size() - inner.size() <= Math.min(MAX_SHRINK, inner.size() - 1);
  }

  boolean isStep(Rule rule) {
    return axesOfRule.containsKey(rule);
  }

  /** Returns the region's steps, or nothing if it needs no cutting. */
  List<Area> split(Region.Ruled region) {
    Area area = region.area();
    long axes = axesOfRule.getOrDefault(region.rule(), 0L) & area.wideAxes();
    if (axes == 0) {
      return List.of();
    }
    int axis = Long.numberOfTrailingZeros(axes);
    return Arrays.stream(area.get(axis).toArray())
        .mapToObj(id -> area.with(axis, ElementSet.of(id)))
        .toList();
  }
}
