/**
 * The {@code orthant} command. Start at {@link dev.orthant.cli.Main}.
 *
 * <p>It only reads arguments and prints: whatever it does, the Java API can do. Results go to
 * standard output and everything else to standard error.
 */
@NullMarked
package dev.orthant.cli;

import org.jspecify.annotations.NullMarked;
