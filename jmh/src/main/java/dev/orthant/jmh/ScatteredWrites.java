package dev.orthant.jmh;

import dev.orthant.CellWrite;
import dev.orthant.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Commits one cell at a time, each in another part of the sales cube. */
final class ScatteredWrites {
  static final int CELLS = 100_000;

  private final Database database;
  private final List<SalesRow> rows;
  private final Random random = new Random(2);
  private int next;

  ScatteredWrites(Database database, List<SalesRow> rows) {
    this.database = database;
    this.rows = rows;
  }

  /** Returns the same writes for another copy of the database. */
  ScatteredWrites on(Database other) {
    return new ScatteredWrites(other, rows);
  }

  /** Of ten writes, eight change a stored cell, one clears one, and one fills a new row. */
  void commitAny() {
    switch (random.nextInt(10)) {
      case 0 -> commit(CellWrite.clear(nextCell()));
      case 1 -> commitNewRow();
      default -> commitChange();
    }
  }

  void commitChange() {
    commit(CellWrite.set(nextCell(), random.nextInt(1, 121)));
  }

  /** Sells one row's product to another row's customer, which is all but always new. */
  void commitNewRow() {
    List<String> cell = new ArrayList<>(nextCell());
    cell.set(SalesRow.PRODUCT, rows.get(random.nextInt(rows.size())).product());
    commit(CellWrite.set(cell, random.nextInt(1, 121)));
  }

  private List<String> nextCell() {
    next = (next + 1) % rows.size();
    return rows.get(next).unitsCell();
  }

  private void commit(CellWrite write) {
    database.write(transaction -> transaction.cube("Sales").write(write));
  }
}
