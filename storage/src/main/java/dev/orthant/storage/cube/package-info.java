/**
 * The stored cells of cubes. Start at {@link dev.orthant.storage.cube.Cube}.
 *
 * <p>A cube is immutable: a change gives a new cube that shares every segment it did not touch.
 * Zero and empty text are never stored.
 */
@NullMarked
package dev.orthant.storage.cube;

import org.jspecify.annotations.NullMarked;
