/**
 * Benchmarks, with DuckDB beside them. Start at {@link dev.orthant.jmh.Main}.
 *
 * <p>Both engines run in one process, on the same files and the same number of threads. No time
 * counts until the answer has been checked.
 */
@NullMarked
package dev.orthant.jmh;

import org.jspecify.annotations.NullMarked;
