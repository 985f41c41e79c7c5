/**
 * Formulas over the cells of an area, as plans and pipelines both hold them.
 *
 * <p>An {@link dev.orthant.engine.expr.Expr} is an immutable value that gives a result for each
 * address. Build calls through a {@link dev.orthant.engine.expr.Folder}, which works out at once
 * whatever does not depend on stored data.
 */
@NullMarked
package dev.orthant.engine.expr;

import org.jspecify.annotations.NullMarked;
