package dev.orthant.engine.planner;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.ByElement;
import dev.orthant.engine.expr.Expr;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import dev.orthant.model.Partition;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Cuts an area so that a formula of coordinates changes along fewer axes in each part. */
final class Splits {
  private Splits() {}

  /**
   * Cuts along one of the formula's axes, between elements that it can tell apart.
   *
   * @param freeAxes 1 if the formula may go on changing along one axis, else 0
   * @param maxParts the most parts that cutting along all its axes in turn may come to
   * @return the parts, or nothing if they would be too many
   */
  static List<Area> separating(Expr formula, Area area, int freeAxes, int maxParts) {
    List<ByElement> tables = formula.leaves(ByElement.class);
    record Cut(int axis, Partition classes) {
      int parts() {
        return classes.representatives().size();
      }
    }
    List<Cut> cuts =
        Arrays.stream(Axes.toArray(formula.axes()))
            .mapToObj(
                axis ->
                    new Cut(
                        axis,
                        classes(
                            area.get(axis),
                            id ->
                                tables.stream()
                                    .filter(table -> table.axis() == axis)
                                    .map(table -> table.get(id))
                                    .toList())))
            .sorted(Comparator.comparingInt(Cut::parts))
            .limit(Long.bitCount(formula.axes()) - freeAxes)
            .toList();
    double parts = cuts.stream().mapToDouble(Cut::parts).reduce(1, (a, b) -> a * b);
    return parts > maxParts ? List.of() : along(cuts.get(0).axis, cuts.get(0).classes, area);
  }

  /** Cuts between the elements that get different labels, or returns nothing if none do. */
  static List<Area> by(int axis, Area area, IntFunction<Object> label) {
    return along(axis, classes(area.get(axis), label), area);
  }

  private static Partition classes(ElementSet elements, IntFunction<Object> label) {
    Map<Object, Integer> numbers = new HashMap<>();
    return Partition.by(
        elements, id -> numbers.computeIfAbsent(label.apply(id), unused -> numbers.size()));
  }

  private static List<Area> along(int axis, Partition classes, Area area) {
    return classes.representatives().size() == 1
        ? List.of()
        : classes.members().stream().map(members -> area.with(axis, members)).toList();
  }
}
