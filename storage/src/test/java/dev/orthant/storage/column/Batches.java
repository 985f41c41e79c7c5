package dev.orthant.storage.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Random batches, of the kinds that scans, filters and joins hand to a column. */
final class Batches {
  private Batches() {}

  /** Returns dense batches at both ends and in between, and selections that may repeat a row. */
  static List<Batch> over(int rows, Random random) {
    int most = Math.min(rows, Batch.SIZE);
    List<Batch> batches =
        new ArrayList<>(List.of(dense(0, most), dense(rows - most, most), dense(rows - 1, 1)));
    for (int round = 0; round < 4; round++) {
      int count = 1 + random.nextInt(most);
      batches.add(dense(random.nextInt(rows - count + 1), count));
      int picked = 1 + random.nextInt(round % 2 == 0 ? count : 3);
      Batch selection = new Batch();
      selection.select(
          dense(random.nextInt(rows - count + 1), count),
          random.ints(picked, 0, count).sorted().toArray(),
          picked);
      batches.add(selection);
    }
    return batches;
  }

  static int[] rows(Batch batch) {
    return IntStream.range(0, batch.count()).map(batch::row).toArray();
  }

  private static Batch dense(int from, int count) {
    Batch batch = new Batch();
    batch.reset(from, count);
    return batch;
  }
}
