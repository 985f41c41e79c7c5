package dev.orthant.gpu;

import dev.orthant.engine.pipeline.Sink;
import dev.orthant.storage.table.KeyLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;

/** One axis's share in a sum that gives a key or a slot. */
record Term(int axis, IntToLongFunction ofElement) {
  private interface OfRank {
    long apply(int key, int rank);
  }

  /** Returns the terms that add up to the slot of some keys. */
  static List<Term> ofSlot(List<Sink.Key> keys) {
    long[] strides = Sink.strides(keys);
    return of(keys, (key, rank) -> rank * strides[key]);
  }

  /** Returns the terms that add up to some keys, packed in one word. */
  static List<Term> ofPacked(List<Sink.Key> keys) {
    KeyLayout layout = Sink.layout(keys);
    long[] units = new long[keys.size()];
    for (int key = 0; key < units.length; key++) {
      int[] one = new int[units.length];
      one[key] = 1;
      units[key] = layout.pack(one)[0];
    }
    int[][] codes = keys.stream().map(key -> key.codes().toArray()).toArray(int[][]::new);
    return of(keys, (key, rank) -> codes[key][rank] * units[key]);
  }

  long of(int element) {
    return ofElement.applyAsLong(element);
  }

  private static List<Term> of(List<Sink.Key> keys, OfRank ofRank) {
    List<Term> terms = new ArrayList<>();
    for (Sink.Key key : keys) {
      int index = terms.size();
      int[] ranks = key.ranks();
      int first = key.first();
      terms.add(new Term(key.axis(), id -> ofRank.apply(index, ranks[id - first])));
    }
    return terms;
  }
}
