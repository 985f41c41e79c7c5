package dev.orthant;

import dev.orthant.model.Dimension;
import dev.orthant.model.Schema;
import java.util.List;

/** Changes that are committed together. Valid only inside {@link Database#write}. */
public interface Transaction {
  /** Returns the schema with this transaction's changes. */
  Schema schema();

  void addDimension(Dimension dimension);

  /**
   * Adds an empty cube. Cells are sorted by the dimensions in this order, so those that queries
   * filter most go first, and the measures go last.
   */
  CubeWriter addCube(String name, List<String> dimensions);

  default CubeWriter addCube(String name, String... dimensions) {
    return addCube(name, List.of(dimensions));
  }

  CubeWriter cube(String name);

  /** Says who makes this commit. */
  Transaction author(String author);

  /** Says why this commit is made. */
  Transaction note(String note);
}
