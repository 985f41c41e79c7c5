/**
 * Runs model tests: JSON files with a model and steps that write, add rules and compare cells with
 * what is expected. Start at {@link dev.orthant.connectors.testing.ModelTests}.
 *
 * <p>Nothing passes by being empty or malformed: only the engine's own refusal of a well-formed
 * step satisfies {@code expectRefused}.
 */
@NullMarked
package dev.orthant.connectors.testing;

import org.jspecify.annotations.NullMarked;
