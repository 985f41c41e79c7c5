package dev.orthant.engine.expr;

import dev.orthant.model.ElementSet;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A function from the elements of one dimension to those of the same or another, as an array. */
public final class ElementMap {
  public static final ElementMap IDENTITY = new ElementMap(ElementSet.EMPTY, new int[0]);

  private final ElementSet domain;
  private final int[] targets;
  private final ElementSet range;
  private final boolean increasing;

  private ElementMap(ElementSet domain, int[] targets) {
    this.domain = domain;
    this.targets = targets;
    this.range = ElementSet.of(targets);
    this.increasing =
        IntStream.range(1, targets.length).allMatch(rank -> targets[rank - 1] < targets[rank]);
  }

  public static ElementMap of(ElementSet domain, IntUnaryOperator function) {
    int[] ids = domain.toArray();
    int[] targets = Arrays.stream(ids).map(function).toArray();
    return Arrays.equals(ids, targets) ? IDENTITY : new ElementMap(domain, targets);
  }

  public boolean isIdentity() {
    return targets.length == 0;
  }

  /** Whether no two elements have the same target. */
  public boolean isInjective() {
    return range.size() == targets.length;
  }

  /** Whether larger ids have larger targets, so that sorted rows stay sorted. */
  public boolean isIncreasing() {
    return increasing;
  }

  public int apply(int element) {
    return isIdentity() ? element : targets[domain.rank(element)];
  }

  public ElementSet image(ElementSet elements) {
    if (isIdentity()) {
      return elements;
    }
    return elements.size() == domain.size()
        ? range
        : ElementSet.of(Arrays.stream(elements.toArray()).map(this::apply).toArray());
  }

  /** Returns those of {@code elements} whose target is in {@code wanted}. */
  public ElementSet preimage(ElementSet elements, ElementSet wanted) {
    if (isIdentity()) {
      return elements.intersect(wanted);
    }
    return wanted.containsAll(range)
        ? elements
        : ElementSet.of(
            Arrays.stream(elements.toArray()).filter(id -> wanted.contains(apply(id))).toArray());
  }

  /** Returns the map of {@code elements} that applies this one and then {@code next}. */
  public ElementMap then(ElementMap next, ElementSet elements) {
    if (isIdentity() || next.isIdentity()) {
      return isIdentity() ? next : this;
    }
    return of(elements, id -> next.apply(apply(id)));
  }

  /** Returns the map that undoes this one, which is injective. */
  public ElementMap inverse() {
    if (isIdentity()) {
      return this;
    }
    int[] sources = new int[targets.length];
    for (int id : domain.toArray()) {
      sources[range.rank(apply(id))] = id;
    }
    return new ElementMap(range, sources);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof ElementMap that
            && domain.equals(that.domain)
            && Arrays.equals(targets, that.targets));
  }

  @Override
  public int hashCode() {
    return 31 * domain.hashCode() + range.hashCode();
  }
}
