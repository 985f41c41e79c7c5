package dev.orthant.reference;

import dev.orthant.rules.Value;

/**
 * What the engine must give for a cell.
 *
 * @param calculated whether a rule applies to the cell, or to a base cell beneath it
 */
record Expected(Estimate estimate, boolean calculated) {
  /** Any error equals any error, and null equals only null. */
  boolean accepts(Value actual) {
    if (estimate.isUndecidable()) {
      return true;
    }
    if (actual instanceof Value.Numeric number && estimate.isNumber()) {
      return Math.abs(number.value() - estimate.number()) <= tolerance();
    }
    return actual.isError() ? estimate.value().isError() : actual.equals(estimate.value());
  }

  /** Stored values, and those totals of them that are exact, are promised bit for bit. */
  double tolerance() {
    return calculated ? Estimate.TOLERANCE * estimate.magnitude() : estimate.noise();
  }

  boolean isNull() {
    return estimate.value().isNull();
  }

  @Override
  public String toString() {
    return estimate.isNumber()
        ? "%s +- %.1e".formatted(estimate.value(), tolerance())
        : estimate.value().toString();
  }
}
