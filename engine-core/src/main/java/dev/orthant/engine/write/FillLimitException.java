package dev.orthant.engine.write;

import dev.orthant.model.OrthantException;
import java.util.Locale;

/** Refuses a write that would fill so many cells that it is nearly always a mistake. */
public final class FillLimitException extends OrthantException {
  private static final long serialVersionUID = 1L;
  private static final int MAX_FILLED_CELLS = 10_000_000;

  private final double cells;

  private FillLimitException(double cells, String target) {
    super(
        Code.INVALID_WRITE,
        String.format(
            Locale.ROOT,
            "writing to %s would fill %,.0f base cells, and the limit is %,d",
            target,
            cells,
            MAX_FILLED_CELLS));
    this.cells = cells;
  }

  public static void check(double cells, String target) {
    if (cells > MAX_FILLED_CELLS) {
      throw new FillLimitException(cells, target);
    }
  }

  /** Returns the number of cells, or {@code Long.MAX_VALUE} if there are more. */
  public long cells() {
    return (long) cells;
  }
}
