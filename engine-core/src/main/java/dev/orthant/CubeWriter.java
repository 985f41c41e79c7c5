package dev.orthant;

import dev.orthant.model.CubeSchema;
import java.util.List;

/**
 * Changes one cube within a transaction. Writes see and change stored values only: rules play no
 * part. A cell is an element name for each of the cube's dimensions, in order.
 */
public interface CubeWriter {
  CubeSchema schema();

  /** Sets a base cell. Zero clears it. */
  default CubeWriter set(List<String> cell, double value) {
    return set(cell, value, Spread.NONE);
  }

  /** Sets a base cell, or the base cells beneath a consolidated one as {@code spread} says. */
  CubeWriter set(List<String> cell, double value, Spread spread);

  /** Sets a string cell. Empty text clears it. */
  CubeWriter set(List<String> cell, String text);

  /** Adds to a base cell. */
  default CubeWriter add(List<String> cell, double amount) {
    return add(cell, amount, Spread.NONE);
  }

  /** Adds to a base cell, or to the base cells beneath a consolidated one. */
  CubeWriter add(List<String> cell, double amount, Spread spread);

  /** Empties a base or string cell, or every base cell beneath a consolidated one. */
  CubeWriter clear(List<String> cell);

  /** Starts a load of many cells. */
  BulkLoad load(BulkLoad.Duplicates duplicates);

  /** Appends the rules in {@code text}, which take precedence in the order written. */
  default CubeWriter addRules(String text) {
    return addRules(text, schema().name() + ".rules");
  }

  /** Appends rules; messages and plans name their place as {@code source:line}. */
  CubeWriter addRules(String text, String source);
}
