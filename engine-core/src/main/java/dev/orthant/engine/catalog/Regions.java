package dev.orthant.engine.catalog;

import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementType;
import dev.orthant.model.OrthantException;
import dev.orthant.rules.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** Divides an area into as few regions as the order and the scopes of a cube's rules allow. */
public final class Regions {
  private static final int MAX_REGIONS = 100_000;

  private final CubeSchema cube;
  private final List<Rule> rules;
  private final boolean allRulesApply;
  private final Deque<Box> open = new ArrayDeque<>();
  private final List<Region> found = new ArrayList<>();

  /** An area of only string cells or only numeric ones, which no rule before {@code next} fits. */
  private record Box(Area area, int next) {}

  private Regions(Catalog catalog, CubeSchema cube, boolean allRulesApply) {
    this.cube = cube;
    this.rules = catalog.rules(cube);
    this.allRulesApply = allRulesApply;
  }

  /** Returns disjoint regions that cover the area. */
  public static List<Region> of(Catalog catalog, CubeSchema cube, Area area) {
    return new Regions(catalog, cube, true).divide(area, 0);
  }

  /** Returns what {@code CONTINUE()} reads in a region. */
  public static List<Region> after(Catalog catalog, Region.Ruled region) {
    return new Regions(catalog, region.cube(), false).divide(region.area(), region.index() + 1);
  }

  /** Returns what {@code STET()} reads in a region. */
  public static List<Region> beneath(Catalog catalog, Region.Ruled region) {
    return new Regions(catalog, region.cube(), false).divide(region.area(), Integer.MAX_VALUE);
  }

  private List<Region> divide(Area area, int firstRule) {
    split(area, cube.numeric(), firstRule);
    while (!open.isEmpty()) {
      if (found.size() + open.size() > MAX_REGIONS) {
        throw new OrthantException(
            OrthantException.Code.TOO_MANY_CELLS,
            String.format(
                Locale.ROOT,
                "the targets of cube %s's rules cross each other so often that they cut the query into more than %,d areas",
                cube,
                MAX_REGIONS));
      }
      Box box = open.remove();
      if (isMixed(box.area)) {
        assignMixed(box);
      } else {
        assign(box);
      }
    }
    return found;
  }

  private void assign(Box box) {
    ElementType type = cube.type(box.area.firstCell());
    for (int index = box.next; index < rules.size(); index++) {
      Rule rule = rules.get(index);
      if (rule.scope().covers(type) && rule.target().intersects(box.area)) {
        found.add(new Region.Ruled(rule, index, box.area.intersect(rule.target())));
        queue(box.area.minus(rule.target()), index + 1);
        return;
      }
    }
    found.add(
        type == ElementType.CONSOLIDATED
            ? new Region.Total(cube, box.area)
            : new Region.Stored(cube, box.area));
  }

  /** Keeps base and consolidated cells together where it can, so that one scan serves both. */
  private void assignMixed(Box box) {
    boolean baseRuleComesFirst = false;
    for (int index = box.next; index < rules.size(); index++) {
      Rule rule = rules.get(index);
      if (!rule.target().intersects(box.area)) {
        continue;
      }
      Area overlap = box.area.intersect(rule.target());
      if (rule.scope() == Rule.Scope.BASE || cube.base().containsAll(overlap)) {
        baseRuleComesFirst |=
            rule.scope() != Rule.Scope.CONSOLIDATED && cube.base().intersects(overlap);
        continue;
      }
      if (isMixed(overlap) && (baseRuleComesFirst || rule.scope() == Rule.Scope.CONSOLIDATED)) {
        split(overlap, cube.base(), box.next);
      } else {
        found.add(new Region.Ruled(rule, index, overlap));
      }
      queue(box.area.minus(overlap), box.next);
      return;
    }
    if (allRulesApply) {
      found.add(new Region.Total(cube, box.area));
    } else {
      split(box.area, cube.base(), box.next);
    }
  }

  private boolean isMixed(Area area) {
    return cube.base().intersects(area) && !cube.base().containsAll(area);
  }

  private void split(Area area, Area by, int next) {
    if (area.intersects(by)) {
      open.add(new Box(area.intersect(by), next));
    }
    queue(area.minus(by), next);
  }

  private void queue(List<Area> areas, int next) {
    areas.forEach(area -> open.add(new Box(area, next)));
  }
}
