package dev.orthant;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * One write to a cube, as an immutable value: to make, to preview, or to put in a batch. A cell is
 * an element name for each of the cube's dimensions, in order.
 *
 * <p>Where a write is {@code roundedTo} 0 to 6 decimals, its total is rounded first, and then the
 * base cells, such that they add up to it exactly.
 */
public sealed interface CellWrite {
  /** Sets a base cell, or a consolidated one once it is told how to {@link Amount#spread}. */
  static Amount set(List<String> cell, double value) {
    return new Amount(cell, value, false, Spread.NONE, OptionalInt.empty());
  }

  /** Sets a string cell. Empty text clears it. */
  static Text set(List<String> cell, String text) {
    return new Text(cell, text);
  }

  static Amount add(List<String> cell, double amount) {
    return new Amount(cell, amount, true, Spread.NONE, OptionalInt.empty());
  }

  /** Scales the filled cells so that a cell rises by a percentage: 10 makes 200 into 220. */
  static Percent changeByPercent(List<String> cell, double percent) {
    return new Percent(cell, percent, OptionalInt.empty());
  }

  /** Empties a base or string cell, or every base cell beneath a consolidated one. */
  static Clear clear(List<String> cell) {
    return new Clear(cell);
  }

  /**
   * Empties the numbers and texts at and beneath the selected elements. A dimension that is not
   * named is cleared at all its elements.
   */
  static ClearArea clearArea(Selection... selections) {
    return new ClearArea(List.of(selections));
  }

  /** Replaces the cells beneath one cell by the stored values beneath another. */
  static Copy copy(List<String> from, List<String> to) {
    return new Copy(from, to, OptionalDouble.empty(), false, OptionalInt.empty());
  }

  /** A number that is set or added. */
  record Amount(List<String> cell, double value, boolean adds, Spread spread, OptionalInt decimals)
      implements CellWrite {
    public Amount {
      cell = List.copyOf(cell);
    }

    public Amount spread(Spread how) {
      return new Amount(cell, value, adds, how, decimals);
    }

    public Amount roundedTo(int places) {
      return new Amount(cell, value, adds, spread, OptionalInt.of(places));
    }
  }

  /** See {@link #changeByPercent}. */
  record Percent(List<String> cell, double percent, OptionalInt decimals) implements CellWrite {
    public Percent {
      cell = List.copyOf(cell);
    }

    public Percent roundedTo(int places) {
      return new Percent(cell, percent, OptionalInt.of(places));
    }
  }

  /** Text for a string cell. */
  record Text(List<String> cell, String text) implements CellWrite {
    public Text {
      cell = List.copyOf(cell);
    }
  }

  /** See {@link #clear}. */
  record Clear(List<String> cell) implements CellWrite {
    public Clear {
      cell = List.copyOf(cell);
    }
  }

  /** See {@link #clearArea}. */
  record ClearArea(List<Selection> selections) implements CellWrite {
    public ClearArea {
      selections = List.copyOf(selections);
    }
  }

  /** See {@link #copy}. */
  record Copy(
      List<String> from,
      List<String> to,
      OptionalDouble total,
      boolean readsRules,
      OptionalInt decimals)
      implements CellWrite {
    public Copy {
      from = List.copyOf(from);
      to = List.copyOf(to);
    }

    /** Scales the copy as if the source's total were this. */
    public Copy like(double value) {
      return new Copy(from, to, OptionalDouble.of(value), readsRules, decimals);
    }

    /** Copies what a read of the source gives, and not what is stored there. */
    public Copy withRuleResults() {
      return new Copy(from, to, total, true, decimals);
    }

    public Copy roundedTo(int places) {
      return new Copy(from, to, total, readsRules, OptionalInt.of(places));
    }
  }
}
