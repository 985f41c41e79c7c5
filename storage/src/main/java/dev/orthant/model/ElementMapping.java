package dev.orthant.model;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Follows elements from one version of a dimension to another, whatever they are named there. */
public final class ElementMapping {
  private final Dimension from;
  private final Dimension to;
  private final IntUnaryOperator ids;

  private ElementMapping(Dimension from, Dimension to, IntUnaryOperator ids) {
    this.from = from;
    this.to = to;
    this.ids = ids;
  }

  /** Either version may be the later one, and any number of edits may lie between them. */
  static ElementMapping between(Dimension from, Dimension to) {
    if (from.equals(to)) {
      return new ElementMapping(from, to, id -> id);
    }
    Long2IntOpenHashMap bySerial = new Long2IntOpenHashMap(to.size());
    bySerial.defaultReturnValue(-1);
    IntStream.range(0, to.size()).forEach(id -> bySerial.put(to.serial(id), id));
    int[] ids = new int[from.size()];
    Arrays.setAll(ids, id -> bySerial.get(from.serial(id)));
    return new ElementMapping(from, to, id -> ids[id]);
  }

  static ElementMapping byName(Dimension from, Dimension to) {
    return new ElementMapping(from, to, id -> to.find(from.elementName(id)));
  }

  static ElementMapping toNothing(Dimension from) {
    return new ElementMapping(from, from, id -> -1);
  }

  public Dimension from() {
    return from;
  }

  public Dimension to() {
    return to;
  }

  /** Returns the id that an element has in the other version, or -1 if it is not there. */
  public int id(int element) {
    return ids.applyAsInt(element);
  }

  /** Returns the elements that are in the other version too. */
  public ElementSet kept() {
    return select(from.all(), id -> id >= 0);
  }

  /** Returns the leaves that are leaves in the other version too. */
  public ElementSet keptLeaves() {
    return select(from.leaves(), to.leaves()::contains);
  }

  /** Returns a mapping that takes these elements to be gone. */
  public ElementMapping without(ElementSet elements) {
    return new ElementMapping(from, to, id -> elements.contains(id) ? -1 : id(id));
  }

  private ElementSet select(ElementSet among, IntPredicate test) {
    return ElementSet.of(Arrays.stream(among.toArray()).filter(id -> test.test(id(id))).toArray());
  }
}
