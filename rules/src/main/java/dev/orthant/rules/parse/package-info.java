/**
 * Turns the text of rules into syntax trees. Start at {@link dev.orthant.rules.parse.Parser}.
 *
 * <p>Nothing here knows a cube or a function. Every node keeps its place in the text, so that a
 * later refusal can point at it.
 */
@NullMarked
package dev.orthant.rules.parse;

import org.jspecify.annotations.NullMarked;
