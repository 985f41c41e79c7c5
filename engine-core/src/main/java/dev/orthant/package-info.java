/**
 * Orthant's Java API. Start at {@link dev.orthant.Orthant}.
 *
 * <p>A database, its snapshots, queries and results are safe to share between threads; a
 * transaction is not. Names match without regard to case. Bad input is refused with an {@link
 * dev.orthant.model.OrthantException} and changes nothing.
 */
@NullMarked
package dev.orthant;

import org.jspecify.annotations.NullMarked;
