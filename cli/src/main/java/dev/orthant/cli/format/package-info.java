/**
 * Prints a query's cells for people or for programs. Start at {@link
 * dev.orthant.cli.format.Format}.
 *
 * <p>Output is streamed and does not depend on the locale. Only the table rounds numbers.
 */
@NullMarked
package dev.orthant.cli.format;

import org.jspecify.annotations.NullMarked;
