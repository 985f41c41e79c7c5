/**
 * Runs pipelines as OpenCL kernels. {@code ScanKernel} prints one, {@code Residents} keeps the
 * columns that it reads on the device, and {@code Execution} launches it.
 */
@NullMarked
package dev.orthant.gpu;

import org.jspecify.annotations.NullMarked;
