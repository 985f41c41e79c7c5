package dev.orthant.model;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** An immutable set of one dimension's element ids, in ascending order. */
@SuppressWarnings("ReferenceEquality") // most sets are shared, and identity answers at once
public final class ElementSet {
  public static final ElementSet EMPTY = new ElementSet(new RoaringBitmap());

  private final RoaringBitmap ids;
  private final int size;
  private final int first;
  private final int last;
  private volatile int @Nullable [] ranks;

  private ElementSet(RoaringBitmap ids) {
    this.ids = ids;
    this.size = ids.getCardinality();
    this.first = size == 0 ? 0 : ids.first();
    this.last = size == 0 ? -1 : ids.last();
  }

  /** Returns the set of the given ids, which may come in any order and be repeated. */
  public static ElementSet of(int... ids) {
    RoaringBitmap bitmap = RoaringBitmap.bitmapOf(ids);
    if (ids.length > 2) {
      bitmap.runOptimize();
    }
    return new ElementSet(bitmap);
  }

  /** Returns the ids from {@code from} up to but not including {@code to}. */
  public static ElementSet range(int from, int to) {
    return new ElementSet(RoaringBitmap.bitmapOfRange(from, to));
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int first() {
    return first;
  }

  public int last() {
    return last;
  }

  /** Whether the set holds every id from its first to its last. */
  public boolean isRange() {
    return last - first + 1 == size;
  }

  public boolean contains(int id) {
    return id >= first && id <= last && (isRange() || ids.contains(id));
  }

  /** Whether the set holds every id from {@code min} to {@code max}, both included. */
  public boolean containsAll(int min, int max) {
    return min >= first && max <= last && (isRange() || ids.contains(min, max + 1L));
  }

  public boolean containsAll(ElementSet other) {
    return other == this
        || other.isEmpty()
        || containsAll(other.first, other.last)
        || ids.contains(other.ids);
  }

  /** Whether the set holds any id from {@code min} to {@code max}, both included. */
  public boolean intersects(int min, int max) {
    return max >= first && min <= last && (isRange() || ids.intersects(min, max + 1L));
  }

  public boolean intersects(ElementSet other) {
    return intersects(other.first, other.last)
        && (other == this || RoaringBitmap.intersects(ids, other.ids));
  }

  public ElementSet intersect(ElementSet other) {
    if (other.containsAll(this)) {
      return this;
    }
    return containsAll(other) ? other : new ElementSet(RoaringBitmap.and(ids, other.ids));
  }

  public ElementSet union(ElementSet other) {
    if (containsAll(other)) {
      return this;
    }
    return other.containsAll(this) ? other : new ElementSet(RoaringBitmap.or(ids, other.ids));
  }

  public ElementSet minus(ElementSet other) {
    return intersects(other) ? new ElementSet(RoaringBitmap.andNot(ids, other.ids)) : this;
  }

  /** Returns the ids in ascending order, in a new array. */
  public int[] toArray() {
    return ids.toArray();
  }

  /** Returns the id that has {@code rank} smaller ids in the set. */
  public int get(int rank) {
    return isRange() ? first + rank : ids.select(rank);
  }

  /** Returns how many of the set's ids are smaller than {@code id}, which is in the set. */
  public int rank(int id) {
    return isRange() ? id - first : ranks()[id - first];
  }

  /**
   * Returns, at index {@code id - first()}, the rank of each id, or -1 for one that is not in the
   * set. The array is shared: do not change it.
   */
  public int[] ranks() {
    int[] table = ranks;
    if (table == null) {
      table = new int[last - first + 1];
      Arrays.fill(table, -1);
      int rank = 0;
      for (int id : toArray()) {
        table[id - first] = rank++;
      }
      ranks = table;
    }
    return table;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof ElementSet that
            && size == that.size
            && first == that.first
            && last == that.last
            && (isRange() || ids.equals(that.ids)));
  }

  @Override
  public int hashCode() {
    return HashCommon.mix(HashCommon.mix(first) + last) + size;
  }

  @Override
  public String toString() {
    return size > 2 && isRange() ? "{" + first + ".." + last + "}" : ids.toString();
  }
}
