package dev.orthant.reference;

import static java.util.stream.Collectors.toMap;

import dev.orthant.model.Attribute;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.ElementType;
import dev.orthant.model.Schema;
import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The reference's own stored values, and what each mode of writing does to them. */
final class StoredCells {
  /** What becomes of a transaction. Only one that is committed changes anything. */
  enum Outcome {
    COMMITTED,
    REFUSED,
    /** Its effect hangs on whether a rounded number is zero. */
    UNDECIDABLE
  }

  private static final Estimate HUNDRED = Estimate.exact(100);

  private Map<Cell, Estimate> cells = new HashMap<>();

  StoredCells(Map<Cell, Value> loaded) {
    loaded.forEach((cell, value) -> put(cell, Estimate.exact(value)));
  }

  static StoredCells loadedFrom(Model model) {
    return new StoredCells(
        model.cells().stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  StoredCells copy() {
    StoredCells copy = new StoredCells(Map.of());
    copy.cells.putAll(cells);
    return copy;
  }

  /** Takes another's cells by name, given where those of each element of one dimension go. */
  Outcome takeOver(
      StoredCells old,
      Schema schema,
      String dimension,
      Function<String, Optional<String>> destination) {
    Outcome outcome = Outcome.COMMITTED;
    for (Map.Entry<Cell, Estimate> entry : old.cells.entrySet()) {
      CubeSchema cube = schema.cube(entry.getKey().cube().name());
      List<String> names = new ArrayList<>(entry.getKey().names());
      int axis = cube.findAxis(dimension);
      if (axis >= 0) {
        Optional<String> element = destination.apply(names.get(axis));
        if (element.isEmpty()) {
          continue;
        }
        if (cube.dimension(axis).find(element.get()) < 0) {
          return Outcome.REFUSED;
        }
        names.set(axis, element.get());
      }
      Cell cell = Cell.named(cube, names);
      boolean filled = cells.containsKey(cell);
      if (cell.type() != entry.getKey().type() || (filled && cell.type() == ElementType.STRING)) {
        return Outcome.REFUSED;
      }
      Estimate value = filled ? get(cell).plus(entry.getValue()) : entry.getValue();
      outcome = filled && value.mayBeZero() ? Outcome.UNDECIDABLE : outcome;
      put(cell, value);
    }
    return outcome;
  }

  Estimate get(Cell cell) {
    return cell.cube()
        .attributesOf()
        .map(dimension -> attribute(dimension, cell))
        .orElseGet(() -> cells.getOrDefault(cell, Estimate.NULL));
  }

  Outcome commit(List<Write> transaction) {
    Map<Cell, Estimate> before = new HashMap<>(cells);
    for (Write write : transaction) {
      Outcome outcome = apply(write);
      if (outcome != Outcome.COMMITTED) {
        cells = before;
        return outcome;
      }
    }
    return Outcome.COMMITTED;
  }

  private Outcome apply(Write write) {
    Estimate value = Estimate.exact(write.value());
    ElementType type = write.cell().type();
    if (type == ElementType.STRING) {
      put(write.cell(), value);
      return Outcome.COMMITTED;
    }
    if (write.value() instanceof Value.Text) {
      return Outcome.REFUSED;
    }
    Total total = Total.beneath(write.cell());
    boolean base = type == ElementType.NUMERIC;
    return switch (write.mode()) {
      case SET -> base ? change(total, old -> value) : Outcome.REFUSED;
      case ADD -> base ? change(total, value::plus) : Outcome.REFUSED;
      case SET_BASE, CLEAR -> change(total, old -> value);
      case ADD_BASE -> change(total, value::plus);
      case PROPORTIONAL ->
          base || value.number() == 0 ? change(total, old -> value) : spread(total, value);
      case EVENLY ->
          base || value.number() == 0 ? change(total, old -> value) : spreadEvenly(total, value);
      case SET_FILLED -> change(total, old -> base || old.isNumber() ? value : old);
      case PERCENT ->
          change(total, old -> old.isNumber() ? old.times(value.plus(HUNDRED)).over(HUNDRED) : old);
    };
  }

  private Outcome spread(Total total, Estimate value) {
    Estimate sum = total.ofStored(this::get);
    if (sum.mayBeZero()) {
      return Outcome.UNDECIDABLE;
    }
    if (sum.number() != 0) {
      return change(total, value.over(sum)::times);
    }
    return spreadEvenly(total, value);
  }

  private Outcome spreadEvenly(Total total, Estimate value) {
    Estimate weight = total.weight();
    if (weight.mayBeZero()) {
      return Outcome.UNDECIDABLE;
    }
    return weight.number() == 0 ? Outcome.REFUSED : change(total, old -> value.over(weight));
  }

  private Outcome change(Total total, UnaryOperator<Estimate> change) {
    for (Cell cell : total.cells()) {
      Estimate changed = change.apply(get(cell));
      if (changed.mayBeZero()) {
        return Outcome.UNDECIDABLE;
      }
      put(cell, changed);
    }
    return Outcome.COMMITTED;
  }

  private void put(Cell cell, Estimate value) {
    if (value.value().isNull() || (value.isNumber() && value.number() == 0)) {
      cells.remove(cell);
    } else {
      cells.put(cell, value);
    }
  }

  private static Estimate attribute(Dimension dimension, Cell cell) {
    List<String> names = cell.names();
    Attribute attribute =
        dimension.attributes().stream()
            .filter(each -> each.name().equals(names.get(0)))
            .findFirst()
            .orElseThrow();
    Object value = attribute.value(dimension.id(names.get(1)));
    if (value instanceof Double number) {
      return Estimate.exact(number);
    }
    return value instanceof String text ? Estimate.exact(Value.of(text)) : Estimate.NULL;
  }
}
