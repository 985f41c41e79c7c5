/**
 * Lowers what plan nodes do to pipelines, visiting filled cells only.
 *
 * <p>A node's result is a list of {@link dev.orthant.engine.lowering.Piece}s, each a formula over
 * tables that exist. Maps and rules only rewrite formulas, so chains of them fuse. Pipelines run
 * when a formula is summed, stored for a recursion, or listed in a result.
 */
@NullMarked
package dev.orthant.engine.lowering;

import org.jspecify.annotations.NullMarked;
