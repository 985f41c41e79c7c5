package dev.orthant.connectors.csv;

import dev.orthant.model.OrthantException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Threads that take turns to cut a block, and then parse it on their own.
 *
 * <p>After a fault no more blocks are cut, but those under way are finished. They include all that
 * precede the fault, so the earliest fault in the file is always found.
 */
final class BlockWorkers {
  private final BlockCutter cutter;
  private final Supplier<Consumer<Block>> parsers;
  private @Nullable Throwable fault;
  private int faultyBlockLine;

  private BlockWorkers(BlockCutter cutter, Supplier<Consumer<Block>> parsers) {
    this.cutter = cutter;
    this.parsers = parsers;
  }

  /** Parses all blocks, and returns or throws only once the other threads have stopped. */
  static void run(BlockCutter cutter, int threads, Supplier<Consumer<Block>> parsers) {
    BlockWorkers workers = new BlockWorkers(cutter, parsers);
    List<CompletableFuture<Void>> others = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      others.add(
          CompletableFuture.runAsync(
              workers::work, task -> new Thread(task, "orthant-csv").start()));
    }
    workers.work();
    others.forEach(CompletableFuture::join);
    workers.throwFault();
  }

  private void work() {
    Block block = new Block();
    try {
      Consumer<Block> parser = parsers.get();
      while (next(block)) {
        parser.accept(block);
      }
    } catch (RuntimeException | Error e) {
      fail(block, e);
    }
  }

  private synchronized boolean next(Block block) {
    if (Thread.currentThread().isInterrupted()) {
      throw new OrthantException(OrthantException.Code.CANCELLED, "the load was interrupted");
    }
    return fault == null && cutter.next(block);
  }

  private synchronized void fail(Block block, Throwable cause) {
    if (fault == null || block.firstLine < faultyBlockLine) {
      fault = cause;
      faultyBlockLine = block.firstLine;
    }
  }

  private synchronized void throwFault() {
    if (fault instanceof RuntimeException exception) {
      throw exception;
    }
    if (fault instanceof Error error) {
      throw error;
    }
  }
}
