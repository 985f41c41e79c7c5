/**
 * What all text formats share: turning a file's bytes into characters, and saying where in a file
 * something is wrong.
 *
 * <p>Bytes that cannot be decoded are refused, never replaced.
 */
@NullMarked
package dev.orthant.connectors.text;

import org.jspecify.annotations.NullMarked;
