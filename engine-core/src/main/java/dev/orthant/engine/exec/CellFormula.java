package dev.orthant.engine.exec;

import dev.orthant.engine.catalog.Catalog;
import dev.orthant.model.ElementType;
import dev.orthant.rules.Addresses;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Operation;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Logic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One cell's value by its rules. Null stands for a value that is not to be had yet, because some
 * cell that it needs is not; every operand is still tried, so that all such cells are asked for.
 */
final class CellFormula implements Expression.Visitor<@Nullable Value> {
  private final Catalog catalog;
  private final Operation.Context context;
  private final Cell cell;
  private final Function<Cell, @Nullable Value> reader;
  private final Supplier<@Nullable Value> total;
  private int rule = -1;

  CellFormula(
      Catalog catalog,
      Operation.Context context,
      Cell cell,
      Function<Cell, @Nullable Value> reader,
      Supplier<@Nullable Value> total) {
    this.catalog = catalog;
    this.context = context;
    this.cell = cell;
    this.reader = reader;
    this.total = total;
  }

  @Nullable Value value() {
    Value value = byNextRule();
    return value == null
        ? null
        : Addresses.expect(
            cell.cube.type(cell.address) == ElementType.STRING ? Type.TEXT : Type.NUMBER, value);
  }

  private @Nullable Value byNextRule() {
    int next = catalog.ruleFor(cell.cube, cell.address, rule + 1);
    if (next < 0) {
      return withoutRule();
    }
    int current = rule;
    rule = next;
    Value value = catalog.rules(cell.cube).get(next).body().accept(this);
    rule = current;
    return value;
  }

  private @Nullable Value withoutRule() {
    return cell.cube.type(cell.address) == ElementType.CONSOLIDATED
        ? total.get()
        : catalog.stored(cell.cube, cell.address);
  }

  @Override
  public Value literal(Expression.Literal literal) {
    return literal.value();
  }

  @Override
  public Value currentElement(Expression.CurrentElement element) {
    return Value.of(cell.cube.dimension(element.axis()).elementName(cell.address[element.axis()]));
  }

  @Override
  public @Nullable Value reference(Expression.Reference reference) {
    int[] address = new int[cell.address.length];
    for (int axis = 0; axis < address.length; axis++) {
      address[axis] =
          reference.steps().get(axis).from(cell.address[axis], cell.cube.dimension(axis));
      if (address[axis] < 0) {
        return Value.NULL;
      }
    }
    return reader.apply(new Cell(cell.cube, address));
  }

  @Override
  public @Nullable Value lookup(Expression.Lookup lookup) {
    List<Value> names = all(lookup.operands());
    return names == null ? null : Cell.named(names, cell.cube, context.schema(), reader);
  }

  @Override
  public @Nullable Value call(Expression.Call call) {
    if (call.operation() != Logic.IF) {
      List<Value> arguments = all(call.operands());
      return arguments == null
          ? null
          : call.operation().apply(arguments.toArray(Value[]::new), context);
    }
    Value condition = call.operands().get(0).accept(this);
    Value truth = condition == null ? null : Logic.truth(condition);
    return truth == null || truth.isError()
        ? truth
        : call.operands().get(truth.isNull() ? 2 : 1).accept(this);
  }

  @Override
  public @Nullable Value stet(Expression.Stet stet) {
    return withoutRule();
  }

  @Override
  public @Nullable Value proceed(Expression.Continue proceed) {
    return byNextRule();
  }

  private @Nullable List<Value> all(List<Expression> operands) {
    List<Value> values = new ArrayList<>();
    for (Expression operand : operands) {
      Value value = operand.accept(this);
      if (value != null) {
        values.add(value);
      }
    }
    return values.size() == operands.size() ? values : null;
  }
}
