/**
 * The seam between planning and execution. Start at {@link dev.orthant.engine.pipeline.Pipeline}.
 *
 * <p>A pipeline is a plain immutable value that says what to scan, calculate and add up. It knows
 * nothing of rules, and nothing of the device that runs it.
 */
@NullMarked
package dev.orthant.engine.pipeline;

import org.jspecify.annotations.NullMarked;
