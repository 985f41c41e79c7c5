package dev.orthant.engine.write;

import dev.orthant.model.Dimension;
import dev.orthant.model.ElementSet;
import dev.orthant.model.Hierarchy;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Pairs of a copy's source and target elements in one dimension. No two have one source, or a leaf
 * beneath both targets, so they can be copied all at once.
 */
final class Pairs {
  /** Where elements have several parents, the paths to them can double with each level. */
  private static final int MAX_PAIRS_PER_ELEMENT = 16;

  private final Int2IntOpenHashMap targetOfSource = new Int2IntOpenHashMap();
  private final Int2IntOpenHashMap targetOfLeaf = new Int2IntOpenHashMap();
  private final Int2DoubleOpenHashMap weightOfLeaf = new Int2DoubleOpenHashMap();
  private final Int2ObjectOpenHashMap<ElementSet> leavesOfTarget = new Int2ObjectOpenHashMap<>();

  private record Pair(int source, int target) {}

  private Pairs() {}

  /** Pairs two elements. Copying the groups in turn is the same as copying the pairs in turn. */
  static List<Pairs> inTurns(Dimension dimension, int source, int target) {
    Hierarchy hierarchy = dimension.hierarchy();
    if (source != target
        && hierarchy.leaves(source).toSet().intersects(hierarchy.leaves(target).toSet())) {
      throw Draft.refused(
          "cannot copy from '%s' to '%s' of dimension %s: they share base elements"
              .formatted(dimension.elementName(source), dimension.elementName(target), dimension));
    }
    List<Pairs> turns = new ArrayList<>();
    // The sources and the targets' leaves are different elements, or else the very same pairs.
    Int2IntOpenHashMap firstFreeTurn = new Int2IntOpenHashMap();
    for (Pair pair : pair(dimension, source, target)) {
      Hierarchy.Leaves leaves = hierarchy.leaves(pair.target);
      int turn = firstFreeTurn.get(pair.source);
      for (int leaf = 0; leaf < leaves.size(); leaf++) {
        turn = Math.max(turn, firstFreeTurn.get(leaves.id(leaf)));
      }
      firstFreeTurn.put(pair.source, turn + 1);
      for (int leaf = 0; leaf < leaves.size(); leaf++) {
        firstFreeTurn.put(leaves.id(leaf), turn + 1);
      }
      if (turn == turns.size()) {
        turns.add(new Pairs());
      }
      turns.get(turn).add(pair, leaves);
    }
    return turns;
  }

  private static List<Pair> pair(Dimension dimension, int source, int target) {
    Hierarchy hierarchy = dimension.hierarchy();
    if (source == target) {
      return Arrays.stream(hierarchy.leaves(source).toSet().toArray())
          .mapToObj(leaf -> new Pair(leaf, leaf))
          .toList();
    }
    List<Pair> pairs = new ArrayList<>();
    Deque<Pair> open = new ArrayDeque<>(List.of(new Pair(source, target)));
    while (!open.isEmpty()) {
      Pair next = open.pop();
      int children = hierarchy.childCount(next.target);
      if (children == 0 || children != hierarchy.childCount(next.source)) {
        pairs.add(next);
      } else {
        for (int n = children - 1; n >= 0; n--) {
          open.push(new Pair(hierarchy.child(next.source, n), hierarchy.child(next.target, n)));
        }
      }
      if (pairs.size() > dimension.size() * (long) MAX_PAIRS_PER_ELEMENT) {
        throw Draft.refused(
            "cannot copy to '%s' of dimension %s: too many paths lead to the elements beneath it"
                .formatted(dimension.elementName(target), dimension));
      }
    }
    return pairs;
  }

  private void add(Pair pair, Hierarchy.Leaves leaves) {
    targetOfSource.put(pair.source, pair.target);
    leavesOfTarget.put(pair.target, leaves.toSet());
    for (int leaf = 0; leaf < leaves.size(); leaf++) {
      targetOfLeaf.put(leaves.id(leaf), pair.target);
      weightOfLeaf.put(leaves.id(leaf), leaves.weight(leaf));
    }
  }

  ElementSet sources() {
    return ElementSet.of(targetOfSource.keySet().toIntArray());
  }

  /** Returns the leaves beneath all the targets. */
  ElementSet leaves() {
    return ElementSet.of(targetOfLeaf.keySet().toIntArray());
  }

  ElementSet leavesOf(int target) {
    return leavesOfTarget.get(target);
  }

  int targetOfSource(int source) {
    return targetOfSource.get(source);
  }

  int targetAbove(int leaf) {
    return targetOfLeaf.get(leaf);
  }

  double weightInTarget(int leaf) {
    return weightOfLeaf.get(leaf);
  }
}
