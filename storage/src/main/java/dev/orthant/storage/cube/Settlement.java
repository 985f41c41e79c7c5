package dev.orthant.storage.cube;

import static dev.orthant.storage.cube.CellChanges.ACTION;
import static dev.orthant.storage.cube.CellChanges.VALUE;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Doubles;
import dev.orthant.model.OrthantException;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.table.RowBuffer;

/** Works out, in place, what sorted changes come to. Those of one cell are in the order made. */
record Settlement(CubeSchema schema, CellChanges.DuplicatePolicy duplicates, boolean storesZeros) {
  /** Leaves one row for each address, which sets it to its outcome: null if it ends up empty. */
  RowBuffer outcomes(RowBuffer cells) {
    double[] values = cells.lane(VALUE);
    double[] actions = cells.lane(ACTION);
    int kept = 0;
    for (int row = 0; row < cells.size(); row++) {
      while (row + 1 < cells.size() && cells.compare(row, cells, row + 1) == 0) {
        row++;
        boolean duplicate = Double.isFinite(actions[row - 1]) && Double.isFinite(actions[row]);
        if (duplicate) {
          duplicates.onDuplicate(
              cells.key(row),
              (int) Math.min(actions[row - 1], actions[row]),
              (int) Math.max(actions[row - 1], actions[row]));
        }
        if (duplicate || actions[row] == CellChanges.ADD) {
          values[row] = Decimals.add(values[row - 1], values[row]);
        }
      }
      if (!Double.isFinite(values[row]) && cells.object(VALUE, row) == null) {
        throw new OrthantException(
            OrthantException.Code.INVALID_WRITE,
            "the value of " + schema.describe(cells.key(row)) + " would be too large for a number");
      }
      if (values[row] == 0 && !storesZeros) {
        values[row] = Doubles.NULL;
      }
      actions[row] = CellChanges.SET;
      if (kept++ != row) {
        cells.move(row, kept - 1);
      }
    }
    cells.truncate(kept);
    return cells;
  }

  /** Leaves one row for each address that does not end up empty. */
  RowBuffer filledCells(RowBuffer cells) {
    return lastIfFilled(outcomes(cells));
  }

  /** Returns the filled cells after a delta was written over them. */
  static RowBuffer overwrite(RowBuffer cells, RowBuffer delta) {
    return lastIfFilled(cells.followedBy(delta));
  }

  private static RowBuffer lastIfFilled(RowBuffer cells) {
    double[] values = cells.lane(VALUE);
    int kept = 0;
    for (int row = 0; row < cells.size(); row++) {
      boolean last = row + 1 == cells.size() || cells.compare(row, cells, row + 1) != 0;
      if (last && !Doubles.isNull(values[row]) && kept++ != row) {
        cells.move(row, kept - 1);
      }
    }
    cells.truncate(kept);
    return cells;
  }
}
