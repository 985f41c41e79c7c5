package dev.orthant.gpu;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The unused stretches of a buffer. Neighbours are joined. */
final class FreeSpace {
  private final NavigableMap<Long, Long> lengthAt = new TreeMap<>();

  /** Takes the first stretch that is long enough and returns its start, or -1 if there is none. */
  long take(long length) {
    Map.Entry<Long, Long> free =
        lengthAt.entrySet().stream()
            .filter(each -> each.getValue() >= length)
            .findFirst()
            .orElse(null);
    if (free == null) {
      return -1;
    }
    long start = free.getKey();
    long left = free.getValue() - length;
    lengthAt.remove(start);
    if (left > 0) {
      lengthAt.put(start + length, left);
    }
    return start;
  }

  void give(long start, long length) {
    long joined = length + Objects.requireNonNullElse(lengthAt.remove(start + length), 0L);
    Map.Entry<Long, Long> before = lengthAt.lowerEntry(start);
    if (before != null && before.getKey() + before.getValue() == start) {
      lengthAt.put(before.getKey(), before.getValue() + joined);
    } else {
      lengthAt.put(start, joined);
    }
  }

  void clear() {
    lengthAt.clear();
  }
}
