package dev.orthant.storage.disk;

import java.nio.file.Path;
import java.util.zip.CRC32C;

/** CRC-32C, which processors calculate faster than disks deliver. */
final class Checksums {
  private Checksums() {}

  static int of(byte[] bytes) {
    return of(bytes, 0, bytes.length);
  }

  static int of(byte[] bytes, int from, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, from, length);
    return (int) checksum.getValue();
  }

  /** Reports the file as damaged unless its first bytes have the expected checksum. */
  static void verify(byte[] bytes, int length, int expected, Path file) {
    if (of(bytes, 0, length) != expected) {
      throw Faults.damaged(file, "its content does not match its checksum");
    }
  }
}
