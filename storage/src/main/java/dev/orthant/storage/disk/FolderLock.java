package dev.orthant.storage.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.orthant.model.OrthantException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The operating system's lock on a folder's lock file. It ends with the process. */
final class FolderLock {
  static final String FILE = "lock";

  /** Closing any channel to a file frees the process's lock on it, so none is opened twice. */
  private static final Map<Path, FileChannel> HELD = new HashMap<>();

  private FolderLock() {}

  static synchronized Closeable acquire(Path folder) throws IOException {
    Path file = folder.toRealPath().resolve(FILE);
    if (HELD.containsKey(file)) {
      throw locked(folder, "this process");
    }
    FileChannel channel = FileChannel.open(file, CREATE, WRITE);
    try {
      if (channel.tryLock() == null) {
        throw locked(folder, "another process");
      }
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
    HELD.put(file, channel);
    return () -> release(file, channel);
  }

  private static synchronized void release(Path file, FileChannel channel) throws IOException {
    HELD.remove(file, channel);
    channel.close();
  }

  private static OrthantException locked(Path folder, String holder) {
    return new OrthantException(
        OrthantException.Code.LOCKED,
        "%s is already open for writing in %s; it can still be read".formatted(folder, holder));
  }
}
