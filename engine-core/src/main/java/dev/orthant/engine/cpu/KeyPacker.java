package dev.orthant.engine.cpu;

import dev.orthant.engine.pipeline.Sink;
import dev.orthant.storage.table.KeyLayout;
import dev.orthant.storage.table.RowBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the addresses of a batch into packed keys. */
final class KeyPacker {
  private final List<Sink.Key> keys;
  private final KeyLayout layout;
  private final int[] @Nullable [] codes;

  KeyPacker(List<Sink.Key> keys) {
    this.keys = keys;
    this.layout = Sink.layout(keys);
    this.codes = new int[keys.size()][];
    for (int key = 0; key < keys.size(); key++) {
      codes[key] = keys.get(key).isElement() ? null : keys.get(key).codes().toArray();
    }
  }

  KeyLayout layout() {
    return layout;
  }

  /** Appends a row for each of the batch's, and returns the first. */
  int append(Cursor cursor, RowBuffer rows, int[] scratch) {
    int count = cursor.count();
    int first = rows.grow(count);
    for (int column = 0; column < keys.size(); column++) {
      Sink.Key key = keys.get(column);
      int[] ids = cursor.elements(key.axis());
      int[] codeOfRank = codes[column];
      if (codeOfRank != null) {
        int[] ranks = key.ranks();
        for (int i = 0; i < count; i++) {
          scratch[i] = codeOfRank[ranks[ids[i] - key.first()]];
        }
        ids = scratch;
      }
      rows.setKeys(first, column, ids, count);
    }
    return first;
  }
}
