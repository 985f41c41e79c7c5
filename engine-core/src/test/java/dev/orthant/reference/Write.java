package dev.orthant.reference;

import dev.orthant.CellWrite;
import dev.orthant.CubeWriter;
import dev.orthant.Spread;
import dev.orthant.Transaction;
import dev.orthant.rules.Value;
import java.util.List;

/**
 * One change of stored cells. {@code value} is text only for {@code SET}, and null for {@code
 * CLEAR}.
 */
record Write(Mode mode, Cell cell, Value value) {
  enum Mode {
    SET,
    ADD,
    SET_BASE,
    ADD_BASE,
    PROPORTIONAL,
    EVENLY,
    SET_FILLED,
    PERCENT,
    CLEAR
  }

  CubeWriter applyTo(Transaction transaction) {
    CubeWriter cube = transaction.cube(cell.cube().name());
    List<String> names = cell.names();
    double number = Estimate.exact(value).number();
    return switch (mode) {
      case SET ->
          value instanceof Value.Text text
              ? cube.set(names, text.value())
              : cube.set(names, number);
      case ADD -> cube.add(names, number);
      case SET_BASE -> cube.set(names, number, Spread.EVERY_BASE_CELL);
      case ADD_BASE -> cube.add(names, number, Spread.EVERY_BASE_CELL);
      case PROPORTIONAL -> cube.set(names, number, Spread.PROPORTIONAL);
      case EVENLY -> cube.set(names, number, Spread.EVENLY);
      case SET_FILLED -> cube.set(names, number, Spread.EVERY_FILLED_CELL);
      case PERCENT -> {
        cube.write(CellWrite.changeByPercent(names, number));
        yield cube;
      }
      case CLEAR -> cube.clear(names);
    };
  }

  @Override
  public String toString() {
    return mode + " " + cell + " " + value;
  }
}
