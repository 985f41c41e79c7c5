package dev.orthant.engine.device;

import dev.orthant.storage.table.RowBuffer;
import java.util.List;

/** What a device made of its rows. All values are numbers or null. */
public sealed interface Gathered {
  /** For each lane, a sum for every possible key, at the slots that {@link Sink#strides} gives. */
  record Sums(List<double[]> lanes) implements Gathered {}

  /** Rows under {@link Sink#layout}, in any order, in which a key may come several times. */
  record Listed(List<RowBuffer> buffers) implements Gathered {}
}
