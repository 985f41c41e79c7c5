/**
 * The stored cells of cubes. Start at {@link dev.orthant.storage.cube.Cube}.
 *
 * <p>A cube is immutable: a change gives a new cube that shares every segment it did not touch.
 * Empty text is never stored, and zero only in a cube that asks for it.
 */
@NullMarked
package dev.orthant.storage.cube;

import org.jspecify.annotations.NullMarked;
