package dev.orthant.engine.expr;

/** Sets of axes as bit masks. */
public final class Axes {
  private Axes() {}

  public static long of(int axis) {
    return 1L << axis;
  }

  public static boolean contains(long axes, int axis) {
    return (axes >>> axis & 1) != 0;
  }

  public static boolean containsAll(long axes, long others) {
    return (others & ~axes) == 0;
  }

  /** Returns the axes in ascending order. */
  public static int[] toArray(long axes) {
    int[] array = new int[Long.bitCount(axes)];
    long rest = axes;
    for (int i = 0; i < array.length; i++, rest &= rest - 1) {
      array[i] = Long.numberOfTrailingZeros(rest);
    }
    return array;
  }
}
