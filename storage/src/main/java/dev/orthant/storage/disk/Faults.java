package dev.orthant.storage.disk;

import dev.orthant.model.OrthantException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** The wording of what can go wrong with a database's files. */
final class Faults {
  private Faults() {}

  static OrthantException damaged(Path file, String cause) {
    return new OrthantException(
        OrthantException.Code.DAMAGED,
        "%s is damaged: %s; restore the database from a backup".formatted(file, cause));
  }

  /** Returns a failure such as "cannot open plan.db: permission is denied". */
  static OrthantException cannot(String verb, Path path, IOException cause) {
    return new OrthantException(
        OrthantException.Code.DISK_FAILURE,
        "cannot %s %s: %s".formatted(verb, path, reason(cause)),
        cause);
  }

  /** Returns the failure of a write after which only recovery can tell what the disk holds. */
  static OrthantException inDoubt(Path file, Throwable cause) {
    return new OrthantException(
        OrthantException.Code.DISK_FAILURE,
        ("cannot write %s: %s. The commit that met this is wholly stored or wholly absent;"
                + " reopen the database to see which, and to write again")
            .formatted(file, reason(cause)),
        cause);
  }

  private static String reason(Throwable cause) {
    if (cause instanceof AccessDeniedException denied) {
      return "permission is denied for " + denied.getFile();
    }
    if (cause instanceof NotDirectoryException || cause instanceof FileAlreadyExistsException) {
      return cause.getMessage() + " is not a folder";
    }
    return cause.getMessage() == null ? cause.toString() : cause.getMessage();
  }
}
