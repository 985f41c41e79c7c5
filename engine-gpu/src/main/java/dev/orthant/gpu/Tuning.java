package dev.orthant.gpu;

/**
 * How work is cut for a device.
 *
 * @param groupSize the work items that share a slice
 * @param fusedRows a scan of this many rows gets a kernel of its own
 * @param launchRows the most rows in one launch, which cannot be cancelled
 * @param memory the bytes of columns that the device may keep
 */
record Tuning(int groupSize, int fusedRows, int launchRows, long memory) {
  /** The rows of one work group: enough to repay clearing and flushing its cache. */
  static final int SLICE_ROWS = 1 << 14;

  /** The local memory of a work group. Every device has 32 KB, and drivers take a little. */
  static final int CACHE_BYTES = 30 << 10;

  private static final int MAX_GROUP_SIZE = 256;

  /** Limits the scans that are not compiled. */
  private static final int FUSED_ROWS = Integer.getInteger("orthant.fusedRows", SLICE_ROWS);

  static Tuning of(OpenClDevice device) {
    long memory = device.description().memory();
    // A core is best left to read a slice from start to end.
    return device.description().sharesCores()
        ? new Tuning(1, FUSED_ROWS, 1 << 22, memory)
        : new Tuning(Math.min(MAX_GROUP_SIZE, device.maxGroupSize()), FUSED_ROWS, 1 << 28, memory);
  }

  /** Returns the definitions that kernels are compiled with. */
  String definitions() {
    return String.join(
        "\n",
        "#define GROUP " + groupSize,
        "#define CACHE_BYTES " + CACHE_BYTES,
        "#define BLOCK_BYTES " + ColumnImage.BLOCK_BYTES,
        // A GPU keeps arrays in registers only if their loops are unrolled.
        "#define UNROLL _Pragma(\"" + (groupSize > 1 ? "unroll" : "nounroll") + "\")",
        "");
  }
}
