/**
 * Lays calculated cells out as rows and columns. Start at {@link
 * dev.orthant.engine.report.ReportBuilder}.
 *
 * <p>Only filled cells are ever listed, and a page lists little more than itself, so the cross
 * product of nested dimensions is never built.
 */
@NullMarked
package dev.orthant.engine.report;

import org.jspecify.annotations.NullMarked;
