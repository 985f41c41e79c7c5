/**
 * Runs each pipeline on the CPU, on a device or on both. {@code Workload} measures a pipeline,
 * {@code CostModel} prices it, and {@code Hardware} holds what queries share.
 */
@NullMarked
package dev.orthant.engine.placement;

import org.jspecify.annotations.NullMarked;
