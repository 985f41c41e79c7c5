package dev.orthant.rules;

import dev.orthant.model.Schema;
import org.jspecify.annotations.Nullable;

/** An operator or function: a result that depends on its arguments and the context alone. */
public interface Operation {
  /** What an operation may ask of the query that runs it. */
  interface Context {
    Schema schema();

    /** Returns the time of the query, in seconds since 1970-01-01 UTC. */
    double now();

    /** Returns a number drawn once for the query, from which {@code RAND} derives its values. */
    long seed();
  }

  /** An operation on numbers and nulls alone, for loops that must not allocate. */
  @FunctionalInterface
  interface Kernel {
    /**
     * Takes finite arguments and returns the result, all in the encoding of {@link Doubles}. The
     * result is not finite where {@link Operation#apply} gives an error.
     */
    double apply(double[] arguments);
  }

  /** Returns the name that rule authors know: {@code ROUND}, or {@code +} for an operator. */
  String label();

  Type resultType();

  /** Returns the result. Bad arguments give an error value, never an exception. */
  Value apply(Value[] arguments, Context context);

  /** Returns the same calculation as {@link #apply} for numbers and nulls, if there is one. */
  default @Nullable Kernel kernel() {
    return null;
  }
}
