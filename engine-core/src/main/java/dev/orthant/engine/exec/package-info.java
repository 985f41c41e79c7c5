/**
 * Runs plans. Start at {@link dev.orthant.engine.exec.Calculation}.
 *
 * <p>Nodes and cells are both worked off explicit stacks, so no model is too deep for a thread's
 * stack. Everything here belongs to one query and its thread.
 */
@NullMarked
package dev.orthant.engine.exec;

import org.jspecify.annotations.NullMarked;
