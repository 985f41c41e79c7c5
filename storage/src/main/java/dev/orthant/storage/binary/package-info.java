/** Numbers, text and arrays as little-endian bytes. Nothing here knows what they mean. */
@NullMarked
package dev.orthant.storage.binary;

import org.jspecify.annotations.NullMarked;
