package dev.orthant.reference;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementType;
import dev.orthant.model.Schema;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Operation;
import dev.orthant.rules.Rule;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Logic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rule language at its plainest: a recursive calculation of one cell at a time.
 *
 * <p>A cell that can reach itself through what it needs is an error, whichever cell is asked first.
 * Such cells are the strongly connected components of "needs", found as in Tarjan's algorithm while
 * the recursion runs: a cell stays open until its component is complete, so to read an open cell is
 * to be on a cycle with it.
 */
final class ReferenceEvaluator {
  private static final Estimate CYCLE = error("the cell needs its own value");

  private record FixedContext(Schema schema, double now, long seed) implements Operation.Context {}

  private final Schema schema;
  private final List<Rule> rules;
  private final StoredCells stored;
  private final Rounding rounding;
  private final Map<Cell, Calculation> calculations = new HashMap<>();
  private final List<Calculation> open = new ArrayList<>();

  /** {@code rules} are those of all cubes, in order of precedence. */
  ReferenceEvaluator(Schema schema, List<Rule> rules, StoredCells stored) {
    this.schema = schema;
    this.rules = rules;
    this.stored = stored;
    this.rounding = new Rounding(new FixedContext(schema, 0, 0));
  }

  Expected evaluate(Cell cell) {
    Calculation calculation = calculationOf(cell);
    return new Expected(calculation.result, calculation.calculated);
  }

  private Calculation calculationOf(Cell cell) {
    Calculation calculation = calculations.get(cell);
    if (calculation == null) {
      calculation = new Calculation(cell);
      calculations.put(cell, calculation);
      calculation.run();
    }
    return calculation;
  }

  private static Estimate error(String message) {
    return Estimate.exact(Value.error(message));
  }

  /** The calculation of one cell, and then its result. */
  private final class Calculation implements Expression.Visitor<Estimate> {
    private final Cell cell;
    private final ElementType type;
    private final int[] address;
    private final int place = open.size();
    private int lowestPlaceReached = place;
    private boolean isOpen = true;
    private int openCellsRead;
    private int nextRule;
    private boolean calculated;
    private Estimate result = CYCLE;

    Calculation(Cell cell) {
      this.cell = cell;
      this.type = cell.type();
      this.address = cell.address();
    }

    void run() {
      open.add(this);
      Estimate value = byNextRule();
      if (openCellsRead == 0) {
        result = typeChecked(value);
      }
      if (lowestPlaceReached == place) {
        List<Calculation> component = open.subList(place, open.size());
        component.forEach(member -> member.isOpen = false);
        component.clear();
      }
    }

    private Estimate read(Cell other) {
      Calculation needed = calculationOf(other);
      if (needed.isOpen) {
        openCellsRead++;
        lowestPlaceReached = Math.min(lowestPlaceReached, needed.lowestPlaceReached);
      }
      return needed.result;
    }

    private Estimate byNextRule() {
      int first = nextRule;
      for (int index = first; index < rules.size(); index++) {
        Rule rule = rules.get(index);
        if (fits(rule)) {
          calculated = true;
          nextRule = index + 1;
          Estimate value = rule.body().accept(this);
          nextRule = first;
          return value;
        }
      }
      return withoutRule();
    }

    private boolean fits(Rule rule) {
      return rule.cube().equals(cell.cube())
          && rule.scope().covers(type)
          && rule.target().contains(address);
    }

    private Estimate withoutRule() {
      if (type != ElementType.CONSOLIDATED) {
        return stored.get(cell);
      }
      Total total = Total.beneath(cell);
      if (total.cells().stream().noneMatch(base -> calculationOf(base).calculated)) {
        return total.ofStored(stored::get);
      }
      calculated = true;
      return total.of(this::read);
    }

    private Estimate typeChecked(Estimate value) {
      boolean wrong =
          type == ElementType.STRING ? value.isNumber() : value.value() instanceof Value.Text;
      return wrong ? error("the cell cannot hold " + value.value()) : value;
    }

    @Override
    public Estimate literal(Expression.Literal literal) {
      return Estimate.exact(literal.value());
    }

    @Override
    public Estimate currentElement(Expression.CurrentElement element) {
      return Estimate.exact(Value.of(cell.names().get(element.axis())));
    }

    @Override
    public Estimate reference(Expression.Reference reference) {
      int[] source = new int[address.length];
      for (int axis = 0; axis < source.length; axis++) {
        source[axis] = reference.steps().get(axis).from(address[axis], cell.cube().dimension(axis));
        if (source[axis] < 0) {
          return Estimate.NULL;
        }
      }
      return read(Cell.at(cell.cube(), source));
    }

    @Override
    public Estimate lookup(Expression.Lookup lookup) {
      int before = openCellsRead;
      List<Estimate> names = valuesOf(lookup.operands());
      if (openCellsRead > before) {
        return CYCLE;
      }
      if (names.contains(Estimate.UNDECIDABLE)) {
        return Estimate.UNDECIDABLE;
      }
      return cubeNamed(names.get(0).value())
          .flatMap(cube -> cellNamed(cube, names.subList(1, names.size())))
          .map(this::read)
          .orElseGet(
              () -> error("there is no cell " + names.stream().map(Estimate::value).toList()));
    }

    private Optional<CubeSchema> cubeNamed(Value name) {
      if (name instanceof Value.Text text) {
        return schema.findCube(text.value());
      }
      return name.isNull() ? Optional.of(cell.cube()) : Optional.empty();
    }

    private static Optional<Cell> cellNamed(CubeSchema cube, List<Estimate> names) {
      if (names.size() != cube.axes()) {
        return Optional.empty();
      }
      int[] ids = new int[cube.axes()];
      for (int axis = 0; axis < ids.length; axis++) {
        ids[axis] =
            names.get(axis).value() instanceof Value.Text text
                ? cube.dimension(axis).find(text.value())
                : -1;
        if (ids[axis] < 0) {
          return Optional.empty();
        }
      }
      return Optional.of(Cell.at(cube, ids));
    }

    @Override
    public Estimate call(Expression.Call call) {
      return call.operation() == Logic.IF
          ? chosenBranch(call.operands())
          : rounding.apply(call.operation(), valuesOf(call.operands()));
    }

    private Estimate chosenBranch(List<Expression> operands) {
      int before = openCellsRead;
      Estimate condition = operands.get(0).accept(this);
      if (openCellsRead > before) {
        return CYCLE;
      }
      if (condition.mayBeZero()) {
        return Estimate.UNDECIDABLE;
      }
      if (!condition.isNumber() && !condition.value().isNull()) {
        return error("the condition is " + condition.value());
      }
      return operands.get(condition.number() != 0 ? 1 : 2).accept(this);
    }

    private List<Estimate> valuesOf(List<Expression> operands) {
      List<Estimate> values = new ArrayList<>();
      for (Expression operand : operands) {
        values.add(operand.accept(this));
      }
      return values;
    }

    @Override
    public Estimate stet(Expression.Stet stet) {
      return withoutRule();
    }

    @Override
    public Estimate proceed(Expression.Continue proceed) {
      return byNextRule();
    }
  }
}
