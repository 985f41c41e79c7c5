/**
 * One committed state of a database, and which rule calculates which of its cells.
 *
 * <p>Everything here is immutable. Nothing here calculates a value.
 */
@NullMarked
package dev.orthant.engine.catalog;

import org.jspecify.annotations.NullMarked;
