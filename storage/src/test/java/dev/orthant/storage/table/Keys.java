package dev.orthant.storage.table;

import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Random keys, and buffers that hold them. */
final class Keys {
  private Keys() {}

  static KeyLayout layout(int columns, int ids) {
    return new KeyLayout(Area.of(columns, column -> ElementSet.range(0, ids)));
  }

  /** Returns keys that tie on a prefix of any length, so that every column decides some pair. */
  static List<int[]> withTies(KeyLayout layout, int count, Random random) {
    List<int[]> keys = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      int[] key = row == 0 ? layout.domain().lastCell() : keys.get(random.nextInt(row)).clone();
      for (int column = random.nextInt(key.length + 1); column < key.length; column++) {
        key[column] = random.nextInt(layout.domain().get(column).size());
      }
      keys.add(key);
    }
    return keys;
  }

  /** Returns the keys {@code [from, to)}, each with its index in the only lane. */
  static RowBuffer buffer(KeyLayout layout, List<int[]> keys, int from, int to) {
    RowBuffer buffer = new RowBuffer(layout, 1, 0);
    for (int index = from; index < to; index++) {
      int row = buffer.grow(1);
      for (int column = 0; column < layout.columns(); column++) {
        buffer.setKey(row, column, keys.get(index)[column]);
      }
      buffer.lane(0)[row] = index;
    }
    return buffer;
  }

  /** Returns the index that {@link #buffer} gave each row. */
  static int[] indexes(RowBuffer buffer) {
    return IntStream.range(0, buffer.size()).map(row -> (int) buffer.lane(0)[row]).toArray();
  }

  /** Returns the indexes in the order that a stable sort gives. */
  static int[] stableOrder(List<int[]> keys) {
    return IntStream.range(0, keys.size())
        .boxed()
        .sorted(Comparator.comparing(keys::get, Arrays::compare))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
