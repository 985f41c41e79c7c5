package dev.orthant.storage.cube;

import dev.orthant.model.Doubles;
import dev.orthant.storage.table.KeyLayout;
import dev.orthant.storage.table.RowBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes to a cube's cells that are not yet applied, in any order of address. Not thread-safe. */
public final class CellChanges {
  /** Decides what happens when a load gives a cell twice. */
  @FunctionalInterface
  public interface DuplicatePolicy {
    DuplicatePolicy SUM = (address, firstLine, secondLine) -> {};

    /** Throws to refuse the load, or returns to have the two numbers added up. */
    void onDuplicate(int[] address, int firstLine, int secondLine);
  }

  /** The lane of a change's number, or text. */
  static final int VALUE = 0;

  /** The lane that holds {@link #SET}, {@link #ADD}, or the line of a loaded cell. */
  static final int ACTION = 1;

  static final int LANES = 2;
  static final double SET = Double.NEGATIVE_INFINITY;
  static final double ADD = Double.POSITIVE_INFINITY;

  /**
   * Runs are sorted as they fill up, while they are still in the cache of the thread. Their arrays
   * stay below 512 KB, from where the G1 collector gives each a region of its own.
   */
  private static final int RUN_ROWS = 60_000;

  private final Runs numbers;
  private final Runs texts;

  private static final class Runs {
    final List<RowBuffer> full = new ArrayList<>();
    RowBuffer open;

    Runs(KeyLayout layout) {
      open = new RowBuffer(layout, LANES, 0);
    }

    int append(int[] address, double value, double action) {
      if (open.size() == RUN_ROWS) {
        close(RUN_ROWS);
      }
      return CellChanges.append(open, address, value, action);
    }

    void append(int[] address, String text, double action) {
      int row = append(address, text.isEmpty() ? 0 : Double.NaN, action);
      open.setObject(VALUE, row, text);
    }

    List<RowBuffer> close(int nextCapacity) {
      if (open.size() > 0) {
        open.sort();
        full.add(open);
        open = new RowBuffer(open.layout(), LANES, nextCapacity);
      }
      return full;
    }
  }

  public CellChanges(Cube cube) {
    numbers = new Runs(cube.numbers().codec().layout());
    texts = new Runs(cube.texts().codec().layout());
  }

  /** Sets a base cell to a finite number. */
  public void set(int[] address, double value) {
    numbers.append(address, Doubles.present(value), SET);
  }

  /** Sets a string cell. */
  public void set(int[] address, String text) {
    texts.append(address, text, SET);
  }

  /** Empties a base or string cell. */
  public void clear(int[] address) {
    if (numbers.open.layout().domain().contains(address)) {
      numbers.append(address, Doubles.NULL, SET);
    } else {
      set(address, "");
    }
  }

  /** Gives a cell a value as {@link DifferenceVisitor} has them. */
  public void put(int[] address, @Nullable Object value) {
    if (value instanceof Double number) {
      set(address, number);
    } else if (value instanceof String text) {
      set(address, text);
    } else {
      clear(address);
    }
  }

  public void add(int[] address, double amount) {
    numbers.append(address, Doubles.present(amount), ADD);
  }

  /** Sets a base cell as part of a load, in which a second value for it is a duplicate. */
  public void load(int[] address, double value, int line) {
    numbers.append(address, Doubles.present(value), line);
  }

  public void load(int[] address, String text, int line) {
    texts.append(address, text, line);
  }

  /** Appends a change to a buffer of cells, and returns its row. */
  static int append(RowBuffer cells, int[] address, double value, double action) {
    int row = cells.grow(1);
    for (int axis = 0; axis < address.length; axis++) {
      cells.setKey(row, axis, address[axis]);
    }
    cells.lane(VALUE)[row] = value;
    cells.lane(ACTION)[row] = action;
    return row;
  }

  List<RowBuffer> numberRuns() {
    return numbers.close(0);
  }

  List<RowBuffer> textRuns() {
    return texts.close(0);
  }
}
