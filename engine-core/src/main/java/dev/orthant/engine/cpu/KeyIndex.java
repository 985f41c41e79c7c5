package dev.orthant.engine.cpu;

import dev.orthant.engine.pipeline.Sink;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.table.RowBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each key of some rows a slot, and finds the slots of a batch's addresses: by arithmetic if
 * the possible keys are few, else by searching. A key that no row has gets a slot that no row has.
 */
abstract class KeyIndex {

  /** Finds slots for one task. */
  interface Finder {
    void find(Cursor cursor, int[] slots);

    /** Says where a fused loop finds a dense batch's slots, using the array if it needs one. */
    default void bind(Cursor cursor, int[] slots, Operand operand) {
      find(cursor, slots);
      operand.setSlots(slots);
    }
  }

  /**
   * Indexes rows whose key columns are the codes of {@code keys}.
   *
   * @param probes the number of rows that will be looked up
   */
  static KeyIndex of(List<Sink.Key> keys, RowBuffer rows, double probes) {
    if (Sink.isArrayWorthwhile(keys, rows.size(), probes)) {
      return new Dense(keys, rows);
    }
    return rows.size() == 0
        ? new Dense(List.of(), rows)
        : new Sorted(keys, rows, rows.isStrictlyAscending());
  }

  abstract int slotCount();

  abstract int slotOfRow(int row);

  abstract Finder finder(Workspace workspace);

  private static final class Dense extends KeyIndex {
    private final Slots slots;
    private final RowBuffer rows;

    Dense(List<Sink.Key> keys, RowBuffer rows) {
      this.slots = new Slots(keys);
      this.rows = rows;
    }

    @Override
    int slotCount() {
      return slots.count();
    }

    @Override
    int slotOfRow(int row) {
      return slots.ofCodes(rows, row);
    }

    @Override
    Finder finder(Workspace workspace) {
      return slots;
    }
  }

  /**
   * Searches the sorted keys, from a directory of their leading bits. Rows come nearly in the order
   * of the keys, so this touches far less memory than hashing would.
   */
  private static final class Sorted extends KeyIndex {
    private static final int LOG_KEYS_PER_BUCKET = 3;

    private final KeyPacker packer;
    private final RowBuffer rows;
    private final RowBuffer sorted;
    private final long lowest;
    private final int shift;
    private final int[] directory;

    /** The bits of each key below those of its bucket, if they are few: a quarter of the memory. */
    private final char @Nullable [] tails;

    Sorted(List<Sink.Key> keys, RowBuffer rows, boolean ascending) {
      this.packer = new KeyPacker(keys);
      this.rows = rows;
      this.sorted = ascending ? rows : sortedCopy(rows);
      long[] leading = sorted.words(0);
      int size = sorted.size();
      this.lowest = leading[0];
      long span = leading[size - 1] - lowest;
      this.shift =
          Math.min(
              Long.SIZE - 1,
              Math.max(
                  0,
                  Long.numberOfLeadingZeros(size)
                      - Long.numberOfLeadingZeros(span)
                      + LOG_KEYS_PER_BUCKET));
      this.directory = new int[(int) (span >>> shift) + 2];
      for (int row = 0; row < size; row++) {
        directory[(int) ((leading[row] - lowest) >>> shift) + 1]++;
      }
      for (int bucket = 1; bucket < directory.length; bucket++) {
        directory[bucket] += directory[bucket - 1];
      }
      this.tails =
          shift <= Character.SIZE && sorted.layout().wordCount() == 1 ? new char[size] : null;
      for (int row = 0; tails != null && row < size; row++) {
        tails[row] = (char) ((leading[row] - lowest) & ((1 << shift) - 1));
      }
    }

    private static RowBuffer sortedCopy(RowBuffer rows) {
      RowBuffer copy = new RowBuffer(rows.layout(), rows.laneCount(), rows.size());
      copy.append(rows, 0, rows.size());
      copy.sort();
      return copy;
    }

    @Override
    int slotCount() {
      return sorted.size() + 1;
    }

    @Override
    int slotOfRow(int row) {
      return sorted.equals(rows) ? row : slotOf(rows, row);
    }

    @Override
    Finder finder(Workspace workspace) {
      RowBuffer wanted = new RowBuffer(packer.layout(), 0, Batch.SIZE);
      int[] scratch = workspace.ints();
      return (cursor, slots) -> {
        wanted.clear();
        packer.append(cursor, wanted, scratch);
        if (tails != null) {
          findByTails(wanted.words(0), cursor.count(), tails, slots);
          return;
        }
        for (int i = 0; i < cursor.count(); i++) {
          slots[i] = slotOf(wanted, i);
        }
      };
    }

    private void findByTails(long[] keys, int count, char[] tails, int[] slots) {
      long end = (directory.length - 1L) << shift;
      for (int i = 0; i < count; i++) {
        long key = keys[i] - lowest;
        slots[i] = tails.length;
        if (key >= 0 && key < end) {
          int bucket = (int) (key >>> shift);
          int tail = (int) key & ((1 << shift) - 1);
          int found = directory[bucket];
          int filled = directory[bucket + 1] - found;
          for (int size = filled; size > 1; size -= size >>> 1) {
            found += (size >>> 1) & ((tails[found + (size >>> 1) - 1] - tail) >> 31);
          }
          int missing = (-(tails[found] ^ tail) | (filled - 1)) >> 31;
          slots[i] = found ^ ((found ^ tails.length) & missing);
        }
      }
    }

    /** Never branches on a key, so that the cache misses of successive searches overlap. */
    private int slotOf(RowBuffer keys, int row) {
      int bucket =
          (int) Math.min(Math.max(0, keys.words(0)[row] - lowest) >>> shift, directory.length - 2);
      int found = directory[bucket];
      for (int size = directory[bucket + 1] - found; size > 1; size -= size >>> 1) {
        int half = size >>> 1;
        found += half & (int) (sorted.compare(found + half - 1, keys, row) >> 63);
      }
      long difference = sorted.compare(found, keys, row);
      return found ^ ((found ^ sorted.size()) & (int) ((difference | -difference) >> 63));
    }
  }
}
