package dev.orthant.rules.function;

import dev.orthant.rules.Operation.Context;
import dev.orthant.rules.Value;

/**
 * Random numbers without state. A draw is a hash of the query's seed, the call site and the cell,
 * so a cell has one value however often, and on whichever thread, a query calculates it.
 */
final class Draws {
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private Draws() {}

  static Value fraction(Arguments arguments, Context context) {
    return Value.of(draw(arguments, 0, context.seed()));
  }

  static Value between(Arguments arguments, Context context) {
    double a = arguments.number(0);
    double b = arguments.number(1);
    double share = draw(arguments, 2, context.seed());
    // Weighting the bounds cannot overflow as b - a can, but it may round to just outside them.
    double between = a * (1 - share) + b * share;
    return arguments.result(Math.max(Math.min(a, b), Math.min(Math.max(a, b), between)));
  }

  /** Hashes the texts from an index on to a number that is at least 0 and less than 1. */
  private static double draw(Arguments arguments, int firstText, long seed) {
    long hash = mix(seed);
    for (int index = firstText; index < arguments.size(); index++) {
      String text = arguments.text(index);
      hash = mix(hash + text.length());
      for (int i = 0; i < text.length(); i++) {
        hash = mix(hash + text.charAt(i));
      }
    }
    return (double) (hash >>> 11) * 0x1p-53;
  }

  /** One step of SplitMix64. */
  private static long mix(long state) {
    long z = state + GOLDEN_RATIO;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
