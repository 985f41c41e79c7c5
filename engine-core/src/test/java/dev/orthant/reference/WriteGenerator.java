package dev.orthant.reference;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementType;
import dev.orthant.rules.Value;
import java.util.List;

/** Generates writes and splashes, a few of which must be refused. */
record WriteGenerator(Dice dice, List<CubeSchema> cubes) {
  /** Some texts are numbers or element names, for {@code VALUE} and for lookups. */
  static Value text(Dice dice) {
    return Value.of(
        dice.oneOf("red", "Red", " green tea ", "12", "2.5", "a0", "A1", "b0", "t1", "größe"));
  }

  List<Write> transaction() {
    return dice.repeat(1, 3, this::write);
  }

  private Write write() {
    Cell cell = dice.pick(Cell.allOf(dice.pick(cubes)));
    if (dice.chance(0.12)) {
      return new Write(Write.Mode.CLEAR, cell, Value.NULL);
    }
    if (cell.type() == ElementType.STRING || dice.chance(0.02)) {
      return new Write(Write.Mode.SET, cell, text(dice));
    }
    Write.Mode mode =
        dice.chance(cell.type() == ElementType.NUMERIC ? 0.7 : 0.05)
            ? dice.oneOf(Write.Mode.SET, Write.Mode.ADD)
            : dice.oneOf(
                Write.Mode.SET_BASE,
                Write.Mode.ADD_BASE,
                Write.Mode.PROPORTIONAL,
                Write.Mode.PROPORTIONAL,
                Write.Mode.EVENLY,
                Write.Mode.SET_FILLED,
                Write.Mode.PERCENT);
    return new Write(mode, cell, Value.of(dice.oneOf(0.0, 1.0, -2.0, 3.0, 8.0, 0.5, 24.0, 0.1)));
  }
}
