package dev.orthant.engine.expr;

import dev.orthant.rules.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A formula: a {@link Literal}, a {@link Call}, or a leaf that reads values from somewhere. */
public interface Expr {
  /** Returns the axes along which the value may change. */
  long axes();

  /** Whether the value may be of this type, which is {@code NUMBER} or {@code TEXT}. */
  boolean mayBe(Type type);

  /** False only if the value is never an error. */
  default boolean mayFail() {
    return true;
  }

  /** Whether all that the formula reads is planned. If not, it may yet turn out to be a cycle. */
  default boolean isComplete() {
    return true;
  }

  /** Returns the number of nodes in the formula, counting shared ones each time. */
  default int size() {
    return 1;
  }

  /** Visits the parts of the formula that are not calls, from left to right. */
  default void forEachLeaf(Consumer<Expr> visitor) {
    visitor.accept(this);
  }

  /** Returns the distinct leaves of one class, from left to right. */
  default <T> List<T> leaves(Class<T> kind) {
    Set<T> found = new LinkedHashSet<>();
    forEachLeaf(
        leaf -> {
          if (kind.isInstance(leaf)) {
            found.add(kind.cast(leaf));
          }
        });
    return List.copyOf(found);
  }
}
