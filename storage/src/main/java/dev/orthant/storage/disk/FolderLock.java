package dev.orthant.storage.disk;

import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNullElse;

import dev.orthant.model.OrthantException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The operating system's lock on a folder's lock file. It ends with the process. */
final class FolderLock {
  static final String FILE = "lock";

  private static final Set<Path> HELD = new HashSet<>();

  /**
   * Closing any channel to a file frees the process's lock on it, even one that was taken under
   * another path or class loader. So a file has one channel, which outlives such a refusal.
   */
  private static final Map<Object, FileChannel> CHANNELS = new HashMap<>();

  private FolderLock() {}

  static synchronized Closeable acquire(Path folder) throws IOException {
    Path file = folder.toRealPath().resolve(FILE);
    if (HELD.contains(file)) {
      throw locked(folder, "this process");
    }
    Object identity = createAndIdentify(file);
    FileChannel known = CHANNELS.get(identity);
    FileChannel channel = known != null ? known : FileChannel.open(file, WRITE);
    CHANNELS.put(identity, channel);
    try {
      if (channel.tryLock() == null) {
        throw locked(folder, "another process");
      }
    } catch (OverlappingFileLockException e) {
      throw locked(folder, "this process");
    } catch (IOException | RuntimeException e) {
      release(file, identity, channel);
      throw e;
    }
    HELD.add(file);
    return () -> release(file, identity, channel);
  }

  private static Object createAndIdentify(Path file) throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException ignored) {
      // An earlier writer made it.
    }
    return requireNonNullElse(
        Files.readAttributes(file, BasicFileAttributes.class).fileKey(), file);
  }

  private static synchronized void release(Path file, Object identity, FileChannel channel)
      throws IOException {
    if (CHANNELS.remove(identity, channel)) {
      HELD.remove(file);
      channel.close();
    }
  }

  private static OrthantException locked(Path folder, String holder) {
    return new OrthantException(
        OrthantException.Code.LOCKED,
        "%s is already open for writing in %s; it can still be read".formatted(folder, holder));
  }
}
