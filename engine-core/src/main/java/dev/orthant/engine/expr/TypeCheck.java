package dev.orthant.engine.expr;

import dev.orthant.rules.Addresses;
import dev.orthant.rules.Operation;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import org.jspecify.annotations.Nullable;

/** Turns a value of the wrong type for its cell into an error. */
public enum TypeCheck implements Operation {
  NUMBER(Type.NUMBER, Type.TEXT),
  TEXT(Type.TEXT, Type.NUMBER);

  private final Type wanted;
  private final Type wrong;

  TypeCheck(Type wanted, Type wrong) {
    this.wanted = wanted;
    this.wrong = wrong;
  }

  public static TypeCheck of(Type cell) {
    return cell == Type.TEXT ? TEXT : NUMBER;
  }

  /** Returns the type that this check refuses. */
  public Type wrong() {
    return wrong;
  }

  @Override
  public String label() {
    return "AS_" + name();
  }

  @Override
  public Type resultType() {
    return wanted;
  }

  @Override
  public Value apply(Value[] arguments, Context context) {
    return Addresses.expect(wanted, arguments[0]);
  }

  @Override
  public @Nullable Kernel kernel() {
    return this == NUMBER ? arguments -> arguments[0] : null;
  }
}
