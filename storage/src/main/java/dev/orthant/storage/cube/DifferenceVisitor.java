package dev.orthant.storage.cube;

import org.jspecify.annotations.Nullable;

/** Receives the cells in which two versions of a cube differ. */
@FunctionalInterface
public interface DifferenceVisitor {
  /** A value is a {@code Double}, a {@code String} or null. The address is reused. */
  void cell(int[] address, @Nullable Object oldValue, @Nullable Object newValue);
}
