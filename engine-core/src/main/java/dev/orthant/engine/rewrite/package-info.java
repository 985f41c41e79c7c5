/**
 * Moves sums towards the scans, so that as little as possible is calculated per base cell. Start at
 * {@link dev.orthant.engine.rewrite.SumPushDown}.
 *
 * <p>No rewrite changes a value, a null or an error, beyond the rounding of floating-point sums.
 */
@NullMarked
package dev.orthant.engine.rewrite;

import org.jspecify.annotations.NullMarked;
