/**
 * Turns areas of cubes and their rules into a plan. Start at {@link
 * dev.orthant.engine.planner.Planner}.
 *
 * <p>The planner works on whole areas: its cost follows the rules and the dimensions' sizes, never
 * the number of cells. It reads no cell but attributes, and parameters that addresses are made of.
 */
@NullMarked
package dev.orthant.engine.planner;

import org.jspecify.annotations.NullMarked;
