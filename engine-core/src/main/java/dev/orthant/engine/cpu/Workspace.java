package dev.orthant.engine.cpu;

import dev.orthant.storage.column.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Hands out batch-sized arrays to one task at a time, and takes them all back for the next. */
final class Workspace {
  private final Shelf<double[]> doubles = new Shelf<>(() -> new double[Batch.SIZE]);
  private final Shelf<int[]> ints = new Shelf<>(() -> new int[Batch.SIZE]);
  private final Shelf<Batch> batches = new Shelf<>(Batch::new);

  private static final class Shelf<T> {
    private final Supplier<T> maker;
    private final List<T> items = new ArrayList<>();
    private int taken;

    Shelf(Supplier<T> maker) {
      this.maker = maker;
    }

    T take() {
      if (taken == items.size()) {
        items.add(maker.get());
      }
      return items.get(taken++);
    }
  }

  double[] doubles() {
    return doubles.take();
  }

  int[] ints() {
    return ints.take();
  }

  Batch batch() {
    return batches.take();
  }

  /** Lends arrays for the time of one call, in which nothing may keep them. */
  <T> T lend(Supplier<T> borrower) {
    int doublesTaken = doubles.taken;
    int intsTaken = ints.taken;
    int batchesTaken = batches.taken;
    T result = borrower.get();
    doubles.taken = doublesTaken;
    ints.taken = intsTaken;
    batches.taken = batchesTaken;
    return result;
  }

  void takeBack() {
    doubles.taken = 0;
    ints.taken = 0;
    batches.taken = 0;
  }
}
