package dev.orthant;

/** Where calculations run. */
public enum Device {
  /** On the CPU, an OpenCL device or both, whichever is estimated to be faster. */
  AUTO,
  /** On the CPU alone. OpenCL is never loaded. */
  CPU,
  /** On an OpenCL device, for all that it can run. Queries are refused if there is none. */
  GPU
}
