/**
 * Runs pipelines on the CPU, a batch of rows at a time. Start at {@link
 * dev.orthant.engine.cpu.CpuRunner}.
 *
 * <p>Work is cut into tasks by the data alone, and their results are merged in order, so a result
 * has the same bits at any number of threads. Tasks share nothing that changes.
 */
@NullMarked
package dev.orthant.engine.cpu;

import org.jspecify.annotations.NullMarked;
