/**
 * Resolves the names in a syntax tree and checks its types. Start at {@link
 * dev.orthant.rules.bind.RuleBinder}.
 *
 * <p>Shorthands and markers end here, so the engine sees one form for each meaning. Names inside
 * strings are left for the time when a cell is calculated.
 */
@NullMarked
package dev.orthant.rules.bind;

import org.jspecify.annotations.NullMarked;
