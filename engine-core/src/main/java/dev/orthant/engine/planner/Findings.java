package dev.orthant.engine.planner;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.engine.limits.Budget;

/** What a query has learnt about its rules, and keeps when it {@linkplain Restart starts again}. */
public final class Findings {
  private final Cycles cycles;
  private boolean deferredRulesSpread;

  public Findings(Catalog catalog, Budget budget) {
    this.cycles = new Cycles(catalog, budget);
  }

  public Cycles cycles() {
    return cycles;
  }

  /** Whether rules not yet planned must be taken to spread one value over very many cells. */
  boolean deferredRulesSpread() {
    return deferredRulesSpread;
  }

  /** Notes that a deferred rule does so, and throws if sums were pushed on the contrary belief. */
  void foundDeferredRuleThatSpreads() {
    if (!deferredRulesSpread) {
      deferredRulesSpread = true;
      throw new Restart();
    }
  }
}
