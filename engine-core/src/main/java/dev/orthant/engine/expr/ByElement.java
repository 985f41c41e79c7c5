package dev.orthant.engine.expr;

import dev.orthant.model.ElementSet;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import java.util.Arrays;
import java.util.function.IntFunction;

/** A value for each element of one axis, worked out once. Equal only to itself. */
public final class ByElement implements Expr {
  private final int axis;
  private final ElementSet elements;
  private final Value[] values;
  private final boolean hasNumbers;
  private final boolean hasTexts;
  private final boolean hasErrors;

  private ByElement(int axis, ElementSet elements, Value[] values) {
    this.axis = axis;
    this.elements = elements;
    this.values = values;
    this.hasNumbers = Arrays.stream(values).anyMatch(Value.Numeric.class::isInstance);
    this.hasTexts = Arrays.stream(values).anyMatch(Value.Text.class::isInstance);
    this.hasErrors = Arrays.stream(values).anyMatch(Value::isError);
  }

  /** Calls {@code value} for each element, and returns a literal if they all agree. */
  public static Expr of(int axis, ElementSet elements, IntFunction<Value> value) {
    int[] ids = elements.toArray();
    Value[] values = new Value[ids.length];
    boolean uniform = true;
    for (int rank = 0; rank < ids.length; rank++) {
      values[rank] = value.apply(ids[rank]);
      uniform = uniform && values[rank].equals(values[0]);
    }
    return uniform ? new Literal(values[0]) : new ByElement(axis, elements, values);
  }

  public int axis() {
    return axis;
  }

  public ElementSet elements() {
    return elements;
  }

  public Value get(int element) {
    return values[elements.rank(element)];
  }

  @Override
  public boolean mayFail() {
    return hasErrors;
  }

  @Override
  public long axes() {
    return Axes.of(axis);
  }

  @Override
  public boolean mayBe(Type type) {
    return type == Type.TEXT ? hasTexts : hasNumbers;
  }
}
