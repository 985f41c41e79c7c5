package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lookups that a query has laid out lately. Each step of a recursion needs the same ones. */
final class Lookups {
  private static final int KEPT = 16;

  private final Budget budget;
  private final Workspace workspace;
  private final Map<Key, Lookup> recent = new LinkedHashMap<>(KEPT, 0.75f, true);

  private record Key(Filled leaf, List<ElementSet> elements, double unit) {}

  Lookups(Budget budget, Workspace workspace) {
    this.workspace = workspace;
    this.budget = budget;
  }

  Lookup get(Filled leaf, Area area, double unit, double probes) {
    Key key =
        new Key(leaf, Arrays.stream(Axes.toArray(leaf.axes())).mapToObj(area::get).toList(), unit);
    Lookup lookup =
        recent.computeIfAbsent(
            key, unused -> new Lookup(leaf, area, unit, probes, budget, workspace));
    if (recent.size() > KEPT) {
      Iterator<Lookup> oldest = recent.values().iterator();
      budget.release(oldest.next().bytes());
      oldest.remove();
    }
    return lookup;
  }
}
