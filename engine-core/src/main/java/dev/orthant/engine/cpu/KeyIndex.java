package dev.orthant.engine.cpu;

import dev.orthant.engine.pipeline.Sink;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.table.RowBuffer;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each key of some rows a slot, and finds the slots of a batch's addresses: by arithmetic if
 * the possible keys are few, else by hashing. A key that no row has gets a slot that no row has.
 */
abstract class KeyIndex {
  private static final int ALWAYS_DENSE = 1 << 12;
  private static final int MAX_SLOTS_PER_ROW = 16;
  private static final int MAX_DENSE = 1 << 26;

  /** Finds slots for one task. */
  interface Finder {
    void find(Cursor cursor, int[] slots);
  }

  /**
   * Indexes rows whose key columns are the codes of {@code keys}.
   *
   * @param probes the number of rows that will be looked up
   */
  static KeyIndex of(List<Sink.Key> keys, RowBuffer rows, double probes) {
    double possible = Sink.slots(keys);
    // An array that is mostly empty still beats hashing if it is used often enough.
    double affordable =
        Math.max(ALWAYS_DENSE, Math.max(MAX_SLOTS_PER_ROW * (double) rows.size(), probes));
    return possible <= Math.min(affordable, MAX_DENSE)
        ? new Dense(keys, rows)
        : new Hashed(keys, rows);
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
      return slots::ofRows;
    }
  }

  /** Open addressing, with the keys in the table so that a miss touches one cache line. */
  private static final class Hashed extends KeyIndex {
    private static final long EMPTY = -1;

    private final KeyPacker packer;
    private final RowBuffer rows;
    private final int words;
    private final int mask;
    private final long[] table;

    Hashed(List<Sink.Key> keys, RowBuffer rows) {
      this.packer = new KeyPacker(keys);
      this.rows = rows;
      this.words = packer.layout().wordCount();
      this.mask = HashCommon.arraySize(rows.size() + 1, 0.5f) - 1;
      this.table = new long[Math.multiplyExact(mask + 1, words)];
      Arrays.fill(table, EMPTY);
      for (int row = 0; row < rows.size(); row++) {
        int slot = slotOf(rows, row);
        for (int word = 0; word < words; word++) {
          table[slot * words + word] = rows.words(word)[row];
        }
      }
    }

    @Override
    int slotCount() {
      return mask + 1;
    }

    @Override
    int slotOfRow(int row) {
      return slotOf(rows, row);
    }

    @Override
    Finder finder(Workspace workspace) {
      RowBuffer wanted = new RowBuffer(packer.layout(), 0, Batch.SIZE);
      int[] scratch = workspace.ints();
      return (cursor, slots) -> {
        wanted.clear();
        packer.append(cursor, wanted, scratch);
        for (int i = 0; i < cursor.count(); i++) {
          slots[i] = slotOf(wanted, i);
        }
      };
    }

    private int slotOf(RowBuffer keys, int row) {
      long hash = 0;
      for (int word = 0; word < words; word++) {
        hash = HashCommon.mix(hash + keys.words(word)[row]);
      }
      int slot = (int) hash & mask;
      while (table[slot * words] != EMPTY && !holds(slot, keys, row)) {
        slot = (slot + 1) & mask;
      }
      return slot;
    }

    private boolean holds(int slot, RowBuffer keys, int row) {
      for (int word = 0; word < words; word++) {
        if (table[slot * words + word] != keys.words(word)[row]) {
          return false;
        }
      }
      return true;
    }
  }
}
