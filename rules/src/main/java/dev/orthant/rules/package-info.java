/**
 * The rule language as the engine sees it: {@link dev.orthant.rules.Rule}s whose names are bound to
 * ids, and the {@link dev.orthant.rules.Value}s that they calculate.
 *
 * <p>Everything here is immutable. Nothing here reads a cell.
 */
@NullMarked
package dev.orthant.rules;

import org.jspecify.annotations.NullMarked;
