/**
 * Tables of sorted, immutable segments, and the buffers from which they are built.
 *
 * <p>Stored cubes and the intermediate results of queries are both such tables. A table's rows
 * ascend by key across all its segments, and no key occurs twice.
 */
@NullMarked
package dev.orthant.storage.table;

import org.jspecify.annotations.NullMarked;
