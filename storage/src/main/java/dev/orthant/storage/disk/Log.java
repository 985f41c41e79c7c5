package dev.orthant.storage.disk;

import dev.orthant.model.OrthantException;
import dev.orthant.storage.binary.ByteWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * An open log. Commits queue in memory; the first thread to await one writes and syncs all that are
 * queued, and those that arrive meanwhile form the next group.
 */
final class Log implements Closeable {
  private static final long NONE = Long.MAX_VALUE;

  private final Directory.Output file;
  private final Path path;
  private final LogFormat format;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition groupEnded = lock.newCondition();

  private ByteWriter queue = new ByteWriter();
  private long firstQueued = NONE;
  private long firstUnsynced = NONE;
  private int end;
  private boolean writing;
  private @Nullable Throwable failure;

  private Log(Directory.Output file, Path path, LogFormat format, int end) {
    this.file = file;
    this.path = path;
    this.format = format;
    this.end = end;
  }

  /** Opens a log to go on after its first {@code end} bytes, and drops any torn frame there. */
  static Log open(Directory directory, Manifest.Entry entry, int end) throws IOException {
    Directory.Output file = directory.open(entry.file());
    try {
      file.truncate(end);
      file.sync();
    } catch (IOException e) {
      file.close();
      throw e;
    }
    Log log =
        new Log(file, directory.path().resolve(entry.file()), new LogFormat(entry.check()), end);
    log.markEnd(end);
    return log;
  }

  /** Queues a commit, unless the log would grow past {@code limit} bytes. Numbers ascend. */
  boolean offer(long commit, byte[] record, int limit) {
    lock.lock();
    try {
      checkIntact();
      if ((long) end + queue.size() + record.length > limit) {
        return false;
      }
      queue.writeBytes(record);
      firstQueued = Math.min(firstQueued, commit);
      firstUnsynced = Math.min(firstUnsynced, commit);
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Returns once no commit up to this one is waiting for a sync. */
  void awaitDurable(long commit) {
    lock.lock();
    try {
      while (firstUnsynced <= commit) {
        checkIntact();
        if (writing) {
          groupEnded.awaitUninterruptibly();
        } else {
          writeGroup();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  void awaitAll() {
    awaitDurable(NONE - 1);
  }

  /** Is called with the lock, and lets go of it while the disk works. */
  private void writeGroup() {
    int position = end;
    byte[] frame = format.frame(position, queue.toBytes());
    queue = new ByteWriter();
    firstQueued = NONE;
    end += frame.length;
    writing = true;
    lock.unlock();
    Throwable fault = write(position, frame);
    lock.lock();
    writing = false;
    failure = fault;
    if (fault == null) {
      firstUnsynced = firstQueued;
    }
    groupEnded.signalAll();
  }

  /** Returns what went wrong. A failed sync is never tried again: it may have dropped the data. */
  private @Nullable Throwable write(int position, byte[] frame) {
    try {
      file.write(position, frame);
      file.sync();
      markEnd(position + frame.length);
      return null;
    } catch (IOException | RuntimeException | Error fault) {
      dropFrom(position, fault);
      return fault;
    }
  }

  /** Keeps a reopened database from building on a frame that only the cache may hold. */
  private void dropFrom(int position, Throwable fault) {
    try {
      file.truncate(position);
    } catch (IOException e) {
      fault.addSuppressed(e);
    }
  }

  private void markEnd(int position) {
    try {
      file.write(position, format.frame(position, new byte[0]));
    } catch (IOException ignored) {
      // The commits are durable without the mark, and the next group will meet the same fault.
    }
  }

  private void checkIntact() {
    if (failure != null) {
      throw Faults.inDoubt(path, failure);
    }
  }

  /** Writes what is queued, syncs the mark after it, and closes the file. */
  void finish() throws IOException {
    try (file) {
      awaitAll();
      file.sync();
    } catch (OrthantException ignored) {
      // The writers of the failed commits are told.
    }
  }

  /** Closes the file, to which no group is being written. */
  @Override
  public void close() throws IOException {
    file.close();
  }
}
