package dev.orthant.gpu;

import dev.orthant.engine.device.DeviceException;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * The columns that are on the device, in one buffer so that one launch can read many segments.
 *
 * <p>Columns never change, so they are known by identity and none is ever stale. One leaves when
 * its segment is collected, or when it is the least recently used and room is needed.
 */
final class Residents {
  private static final long FIRST_BYTES = 1 << 20;

  private final Driver driver;
  private final long budget;
  private final FreeSpace free = new FreeSpace();
  private final Map<Object, Block> blocks = Collections.synchronizedMap(new WeakHashMap<>());
  private final Set<Block> leastRecentFirst = new LinkedHashSet<>();
  private final List<Block> transients = new ArrayList<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final ColumnImage image = new ColumnImage();
  private Driver.@Nullable Buffer heap;
  private long launch;
  private long uploadedBytes;
  private long uploadNanos;

  /** Where a column lies. */
  static final class Block extends WeakReference<Object> {
    final long start;
    final int bytes;
    private long lastLaunch;

    private Block(Object column, ReferenceQueue<Object> queue, long start, int bytes) {
      super(column, queue);
      this.start = start;
      this.bytes = bytes;
    }
  }

  Residents(Driver driver, long budget) {
    this.driver = driver;
    this.budget = budget / ColumnImage.BLOCK_BYTES * ColumnImage.BLOCK_BYTES;
  }

  /** Any thread may ask. All else is for the thread that holds the device. */
  boolean has(Object column) {
    return blocks.containsKey(column);
  }

  /**
   * Makes sure that a column is there until {@link #launched}. Returns null if the columns of this
   * launch leave no room for it.
   */
  @Nullable Block pin(Object column, int rows, boolean isTransient) throws DeviceException {
    Block block = blocks.get(column);
    if (block == null) {
      block = upload(column, rows);
      if (block == null) {
        return null;
      }
      if (isTransient) {
        transients.add(block);
      }
    }
    block.lastLaunch = launch;
    leastRecentFirst.remove(block);
    leastRecentFirst.add(block);
    return block;
  }

  /** Lets the pinned columns go. The queue runs in order, so their kernel will still find them. */
  void launched() {
    launch++;
    transients.forEach(this::evict);
    transients.clear();
  }

  Driver.Buffer heap() throws DeviceException {
    return heap != null ? heap : grow();
  }

  long uploadedBytes() {
    return uploadedBytes;
  }

  long uploadNanos() {
    return uploadNanos;
  }

  void clear() {
    if (heap != null) {
      driver.release(heap);
      heap = null;
    }
    blocks.clear();
    leastRecentFirst.clear();
    transients.clear();
    free.clear();
  }

  private @Nullable Block upload(Object column, int rows) throws DeviceException {
    long began = System.nanoTime();
    image.layOut(column, rows);
    long start = makeRoom(image.size());
    if (start < 0) {
      return null;
    }
    driver.write(heap(), start, Pointer.to(image.array()), image.size());
    Block block = new Block(column, collected, start, image.size());
    blocks.put(column, block);
    uploadedBytes += image.size();
    uploadNanos += System.nanoTime() - began;
    return block;
  }

  private long makeRoom(int bytes) throws DeviceException {
    for (Object dead = collected.poll(); dead != null; dead = collected.poll()) {
      evict((Block) dead);
    }
    while (true) {
      long start = free.take(bytes);
      if (start >= 0) {
        return start;
      }
      if (heap == null || heap.bytes() < budget) {
        grow();
      } else if (leastRecentFirst.isEmpty() || leastRecent().lastLaunch == launch) {
        return -1;
      } else {
        evict(leastRecent());
      }
    }
  }

  private Block leastRecent() {
    return leastRecentFirst.iterator().next();
  }

  private void evict(Block block) {
    if (leastRecentFirst.remove(block)) {
      blocks.remove(block.get());
      free.give(block.start, block.bytes);
    }
  }

  private Driver.Buffer grow() throws DeviceException {
    Driver.Buffer old = heap;
    long used = old == null ? 0 : old.bytes();
    Driver.Buffer grown = driver.allocate(Math.min(budget, Math.max(FIRST_BYTES, 2 * used)));
    heap = grown;
    free.give(used, grown.bytes() - used);
    if (old != null) {
      try {
        driver.copy(old, grown);
      } finally {
        driver.release(old);
      }
    }
    return grown;
  }
}
