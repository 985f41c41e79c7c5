package dev.orthant.reference;

import static org.assertj.core.api.Assertions.within;

import dev.orthant.rules.Value;

/**
 * A value, and how far from it a correct engine may land by adding in another order or by pushing
 * sums through linear rules.
 *
 * @param magnitude what the number would be if nothing in it cancelled, which bounds every term and
 *     partial sum of any rearrangement; infinite if the value is undecidable
 * @param grain a power of two of which all those are multiples; 0 if rearranging can round
 */
record Estimate(Value value, double magnitude, double grain) {
  /** The share of the magnitude by which two ways of calculating a number may differ. */
  static final double TOLERANCE = 1e-9;

  static final Estimate NULL = exact(Value.NULL);

  /** A value that depends on which side of a discontinuity some rounding noise falls. */
  static final Estimate UNDECIDABLE =
      new Estimate(Value.error("undecidable"), Double.POSITIVE_INFINITY, 0);

  /** Beyond this, a rearrangement might overflow where this order of operations does not. */
  private static final double LARGEST_MAGNITUDE = 1e100;

  /**
   * A result of fewer grains is exact. A double holds 2^53, but that would admit sums such as 17.85
   * + 12.14, which do not round in binary and yet differ from the decimal sum that an engine may
   * give.
   */
  private static final double EXACT_GRAINS = 0x1p36;

  /** Returns a value that every correct engine gives bit for bit. */
  static Estimate exact(Value value) {
    double number = numberOf(value);
    return Math.abs(number) > LARGEST_MAGNITUDE
        ? UNDECIDABLE
        : new Estimate(value, Math.abs(number), grainOf(number));
  }

  static Estimate exact(double number) {
    return exact(Value.of(number));
  }

  static Estimate inexact(Value value, double magnitude) {
    return within(value, magnitude, 0);
  }

  /** Bounds {@code result}, which is the sum or the difference of the operands. */
  static Estimate sum(Value result, Estimate left, Estimate right) {
    return within(result, left.magnitude + right.magnitude, Math.min(left.grain, right.grain));
  }

  static Estimate product(Value result, Estimate left, Estimate right) {
    double magnitude = left.magnitude * right.magnitude;
    return magnitude == 0 ? exact(result) : within(result, magnitude, left.grain * right.grain);
  }

  static Estimate quotient(Value result, Estimate dividend, Estimate divisor) {
    double size = Math.abs(divisor.number());
    if (!divisor.isExact()) {
      return inexact(result, dividend.magnitude / size * (divisor.magnitude / size));
    }
    boolean powerOfTwo = size == grainOf(size);
    return within(result, dividend.magnitude / size, powerOfTwo ? dividend.grain / size : 0);
  }

  /** Adds a number to this one. Null counts as 0. */
  Estimate plus(Estimate other) {
    return sum(Value.of(number() + other.number()), this, other);
  }

  Estimate times(Estimate other) {
    return product(Value.of(number() * other.number()), this, other);
  }

  Estimate over(Estimate other) {
    return quotient(Value.of(number() / other.number()), this, other);
  }

  /** Returns the same magnitude around a number that engines must give bit for bit. */
  Estimate pinnedTo(double number) {
    return new Estimate(Value.of(number), magnitude, grainOf(number));
  }

  boolean isUndecidable() {
    return Double.isInfinite(magnitude);
  }

  boolean isExact() {
    return grain > 0;
  }

  boolean isNumber() {
    return value instanceof Value.Numeric;
  }

  /** Returns 0 for anything but a number. */
  double number() {
    return numberOf(value);
  }

  double noise() {
    return isExact() ? 0 : TOLERANCE * magnitude;
  }

  /** Whether correct engines may disagree on which of the two is the larger, or if either is. */
  boolean mayTieWith(Estimate other) {
    double noise = noise() + other.noise();
    return noise > 0 && Math.abs(number() - other.number()) <= noise;
  }

  boolean mayBeZero() {
    return mayTieWith(NULL);
  }

  private static Estimate within(Value value, double magnitude, double grain) {
    if (!(magnitude <= LARGEST_MAGNITUDE)) {
      return UNDECIDABLE;
    }
    return new Estimate(value, magnitude, magnitude < grain * EXACT_GRAINS ? grain : 0);
  }

  private static double numberOf(Value value) {
    return value instanceof Value.Numeric numeric ? numeric.value() : 0;
  }

  /** Returns the value of the lowest bit that is set. */
  private static double grainOf(double number) {
    if (number == 0) {
      return Double.POSITIVE_INFINITY;
    }
    long significand = (long) Math.abs(number / Math.ulp(number));
    return Math.ulp(number) * (double) Long.lowestOneBit(significand);
  }
}
