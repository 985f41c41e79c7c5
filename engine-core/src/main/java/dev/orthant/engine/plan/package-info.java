/**
 * The nodes of a calculation plan. Start at {@link dev.orthant.engine.plan.PlanNode}.
 *
 * <p>Plans are immutable, and a node that several others need is shared. Nothing here reads a cell.
 */
@NullMarked
package dev.orthant.engine.plan;

import org.jspecify.annotations.NullMarked;
