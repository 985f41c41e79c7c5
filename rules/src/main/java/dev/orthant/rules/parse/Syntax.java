package dev.orthant.rules.parse;

import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Operator;
import java.util.List;

/** An expression as it was written, with its names not yet resolved. */
public sealed interface Syntax {
  /** How deep an expression may be, so that whatever walks one by recursion has stack enough. */
  int MAX_DEPTH = 400;

  Span span();

  <R> R accept(Visitor<R> visitor);

  /** Handles every kind of expression. */
  interface Visitor<R> {
    R constant(Constant constant);

    R currentElement(CurrentElement element);

    R cellReference(CellReference reference);

    R cubeReference(CubeReference reference);

    R call(Call call);

    R negation(Negation negation);

    R binary(Binary binary);
  }

  /** A number, a string or {@code NULL}. The type tells {@code ""} from {@code NULL}. */
  record Constant(Value value, Type type, Span span) implements Syntax {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.constant(this);
    }
  }

  /** {@code !'Month'}. */
  record CurrentElement(Name dimension, Span span) implements Syntax {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.currentElement(this);
    }
  }

  /** {@code ['Units']}, or the marker {@code [['Units']]}. */
  record CellReference(List<Item> items, Span span) implements Syntax {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.cellReference(this);
    }
  }

  /** {@code 'Rates'['Kind':'Tax']}. */
  record CubeReference(Name cube, List<Coordinate> coordinates, Span span) implements Syntax {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.cubeReference(this);
    }
  }

  /** One entry of a {@link CubeReference}. */
  sealed interface Coordinate {
    Name dimension();

    record Named(Name dimension, Name element) implements Coordinate {}

    record Calculated(Name dimension, Syntax element) implements Coordinate {}
  }

  record Call(Name function, List<Syntax> arguments, Span span) implements Syntax {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.call(this);
    }
  }

  record Negation(Syntax operand, Span span) implements Syntax {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.negation(this);
    }
  }

  record Binary(Operator operator, Syntax left, Syntax right, Span span) implements Syntax {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.binary(this);
    }
  }
}
