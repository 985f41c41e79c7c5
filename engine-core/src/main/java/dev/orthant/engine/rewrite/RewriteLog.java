package dev.orthant.engine.rewrite;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Counts how often each rewrite changed one query's plan. */
public final class RewriteLog {
  private final Map<String, Integer> counts = new HashMap<>();

  public void fired(String rewrite) {
    counts.merge(rewrite, 1, Integer::sum);
  }

  public Map<String, Integer> counts() {
    return Collections.unmodifiableMap(counts);
  }
}
