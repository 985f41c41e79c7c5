package dev.orthant.engine.write;

import dev.orthant.model.Area;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.cube.Addresses;
import dev.orthant.storage.cube.CellChanges;
import dev.orthant.storage.cube.CellTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies along one group of {@link Pairs} for each axis. A consolidated target takes its value in
 * proportion, and all of them do so in two passes over the stored cells.
 */
final class CopyTurn {
  private final Draft draft;
  private final Zone zone;
  private final List<Pairs> pairs;
  private final CellChanges changes;
  private final Map<IntList, Total> totals = new LinkedHashMap<>();
  private final int[] target;
  private double filled;

  /** A consolidated target: its new value, and the sums of its cells so far. */
  private record Total(double value, Sum kept, Sum free) {
    double goal() {
      return Decimals.add(value, -kept.value());
    }

    boolean needsFilling() {
      return free.value() == 0 && goal() != 0;
    }
  }

  CopyTurn(Draft draft, Zone zone, List<Pairs> pairs) {
    this.draft = draft;
    this.zone = zone;
    this.pairs = pairs;
    this.changes = new CellChanges(draft.cube());
    this.target = new int[pairs.size()];
  }

  Area sources() {
    return Area.of(pairs.size(), axis -> pairs.get(axis).sources());
  }

  /** Takes the value for the target of a source cell. A target that is given none is cleared. */
  void put(int[] source, double value) {
    filled++;
    Arrays.setAll(target, axis -> pairs.get(axis).targetOfSource(source[axis]));
    if (!draft.schema().base().contains(target)) {
      totals.put(new IntArrayList(target), new Total(value, new Sum(), new Sum()));
    } else if (!zone.keeps(target)) {
      changes.set(target, value);
    }
  }

  void finish() {
    Area leaves = Area.of(pairs.size(), axis -> pairs.get(axis).leaves());
    if (!totals.isEmpty()) {
      CellTable stored = draft.cube().numbers();
      stored.forEach(leaves, this::sum);
      totals.forEach(
          (cell, total) -> filled += total.needsFilling() ? beneath(cell).cells() - 1 : 0);
      FillLimitException.check(filled, zone.name());
      stored.forEach(leaves, this::scale);
      totals.forEach(this::fill);
    }
    draft.clear(new Zone(leaves, zone.name(), zone.kept(), zone.holds()));
    draft.store(changes);
  }

  private void sum(int[] address, double value) {
    Total total = totalAbove(address);
    if (total != null) {
      (zone.keeps(address) ? total.kept : total.free).add(weight(address) * value);
    }
  }

  private void scale(int[] address, double value) {
    Total total = totalAbove(address);
    if (total != null && !total.needsFilling() && !zone.keeps(address)) {
      changes.set(
          address, total.goal() == 0 ? 0 : Sum.share(value, total.goal(), total.free.value()));
    }
  }

  private void fill(IntList cell, Total total) {
    if (!total.needsFilling()) {
      return;
    }
    Area area = beneath(cell);
    Sum weights = new Sum();
    Addresses.forEach(area, (address, n) -> weights.add(zone.keeps(address) ? 0 : weight(address)));
    double share = Sum.share(total.goal(), 1, weights.value());
    Addresses.forEach(
        area,
        (address, n) -> {
          if (zone.keeps(address)) {
            return;
          }
          if (weights.value() == 0) {
            throw zone.refuse(
                "the weights of the base cells of "
                    + draft.schema().describe(cell.toIntArray())
                    + " add up to 0");
          }
          changes.set(address, share);
        });
  }

  private Area beneath(IntList cell) {
    return Area.of(pairs.size(), axis -> pairs.get(axis).leavesOf(cell.getInt(axis)));
  }

  private @Nullable Total totalAbove(int[] address) {
    Arrays.setAll(target, axis -> pairs.get(axis).targetAbove(address[axis]));
    return totals.get(IntArrayList.wrap(target));
  }

  private double weight(int[] address) {
    double weight = 1;
    for (int axis = 0; axis < address.length; axis++) {
      weight *= pairs.get(axis).weightInTarget(address[axis]);
    }
    return weight;
  }
}
