package dev.orthant.reference;

import dev.orthant.model.Hierarchy;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The base cells beneath a numeric cell, each once, with the sum of its paths' weights.
 *
 * @param wholeWeights whether those are whole in each dimension, and not just once multiplied
 */
record Total(List<Term> terms, boolean wholeWeights) {
  record Term(Cell cell, Estimate weight) {}

  private static final Estimate ONE = Estimate.exact(1);
  private static final int EXACT_PLACES = 6;

  /** A base cell is its own only term. */
  static Total beneath(Cell cell) {
    List<Term> terms = List.of(new Term(cell, ONE));
    boolean wholeWeights = true;
    for (int axis = 0; axis < cell.cube().axes(); axis++) {
      Map<Integer, Estimate> leaves = new TreeMap<>();
      descend(cell.cube().dimension(axis).hierarchy(), cell.address()[axis], ONE, leaves);
      wholeWeights &= leaves.values().stream().allMatch(weight -> hasPlaces(weight, 0));
      List<Term> expanded = new ArrayList<>();
      for (Term term : terms) {
        int[] address = term.cell.address();
        for (Map.Entry<Integer, Estimate> leaf : leaves.entrySet()) {
          address[axis] = leaf.getKey();
          expanded.add(new Term(Cell.at(cell.cube(), address), term.weight.times(leaf.getValue())));
        }
      }
      terms = expanded;
    }
    return new Total(terms, wholeWeights);
  }

  private static void descend(
      Hierarchy hierarchy, int element, Estimate weight, Map<Integer, Estimate> leaves) {
    if (hierarchy.childCount(element) == 0) {
      leaves.merge(element, weight, Estimate::plus);
    }
    for (int n = 0; n < hierarchy.childCount(element); n++) {
      Estimate below = weight.times(Estimate.exact(hierarchy.childWeight(element, n)));
      descend(hierarchy, hierarchy.child(element, n), below, leaves);
    }
  }

  List<Cell> cells() {
    return terms.stream().map(Term::cell).toList();
  }

  Estimate weight() {
    return terms.stream().map(Term::weight).reduce(Estimate.NULL, Estimate::plus);
  }

  /** Adds up the cells' values. All are read, also after an error, since any may be on a cycle. */
  Estimate of(Function<Cell, Estimate> read) {
    Estimate sum = Estimate.NULL;
    List<Estimate> errors = new ArrayList<>();
    for (Term term : terms) {
      Estimate value = read.apply(term.cell);
      if (value.value().isError()) {
        errors.add(value);
      } else if (value.isNumber()) {
        sum = sum.plus(term.weight.times(value));
      }
    }
    if (sum.isUndecidable() || errors.contains(Estimate.UNDECIDABLE)) {
      return Estimate.UNDECIDABLE;
    }
    return errors.isEmpty() ? sum : errors.get(0);
  }

  /** Adds up stored values: exactly, if they are short decimals and their weights are whole. */
  Estimate ofStored(Function<Cell, Estimate> read) {
    Estimate rounded = of(read);
    BigDecimal sum = BigDecimal.ZERO;
    for (Term term : terms) {
      Estimate value = read.apply(term.cell);
      if (!wholeWeights || !hasPlaces(value, EXACT_PLACES)) {
        return rounded;
      }
      sum = sum.add(decimal(term.weight).multiply(decimal(value)));
    }
    return rounded.isNumber() ? rounded.pinnedTo(sum.doubleValue()) : rounded;
  }

  private static boolean hasPlaces(Estimate number, int most) {
    return number.isExact() && decimal(number).scale() <= most;
  }

  private static BigDecimal decimal(Estimate number) {
    double value = number.number();
    return value == (int) value ? new BigDecimal((int) value) : BigDecimal.valueOf(value);
  }
}
