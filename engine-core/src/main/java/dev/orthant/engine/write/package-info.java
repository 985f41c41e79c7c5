/**
 * Works out what a write does to base cells: splashes, copies, holds and rounding. Start at {@link
 * dev.orthant.engine.write.Draft}.
 *
 * <p>A write is made on a draft of the cube, so one that is refused leaves nothing behind.
 */
@NullMarked
package dev.orthant.engine.write;

import org.jspecify.annotations.NullMarked;
