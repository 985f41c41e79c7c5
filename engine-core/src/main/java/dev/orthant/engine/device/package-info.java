/**
 * What a device other than the CPU must offer. {@code engine-gpu} implements it, and is found by
 * {@link java.util.ServiceLoader}.
 */
@NullMarked
package dev.orthant.engine.device;

import org.jspecify.annotations.NullMarked;
