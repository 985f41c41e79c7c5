/**
 * Compressed, immutable columns, and the batches of rows in which they are read.
 *
 * <p>An {@link dev.orthant.storage.column.IntColumn} holds keys, codes and scaled decimals; a
 * {@link dev.orthant.storage.column.ValueColumn} holds values that may be null. Each column picks
 * its own encoding, and is read a batch at a time without being inflated.
 */
@NullMarked
package dev.orthant.storage.column;

import org.jspecify.annotations.NullMarked;
