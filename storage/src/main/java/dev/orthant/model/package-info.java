/**
 * The shape of a model: dimensions, the cubes that span them, and areas of cells.
 *
 * <p>Everything here is immutable and safe to share between threads, builders excepted. An element
 * is known by its id, which is not its position in the dimension's order.
 */
@NullMarked
package dev.orthant.model;

import org.jspecify.annotations.NullMarked;
