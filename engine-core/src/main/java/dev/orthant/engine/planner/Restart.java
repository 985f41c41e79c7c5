package dev.orthant.engine.planner;

/** Says that a query has learnt something which makes its plans so far void. */
public final class Restart extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Restart() {
    super(null, null, false, false);
  }
}
