package dev.orthant.storage.disk;

import dev.orthant.storage.binary.ByteReader;
import dev.orthant.storage.binary.ByteWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A log as bytes: a random salt, and then a frame for each group of commits.
 *
 * <p>A frame is written only once the one before it is synced, so a crash can tear the last alone.
 * A bad frame with a good one anywhere after it is therefore damage, and not the end. So that this
 * covers the last commits too, an empty frame follows them until the next group takes its place.
 */
record LogFormat(int salt) {
  static final int HEADER_BYTES = Integer.BYTES;

  /** The length of the payload, its checksum, and a checksum of these two and of their place. */
  private static final int FRAME_HEADER_BYTES = 3 * Integer.BYTES;

  private static final int NO_FRAME = -1;

  /** The records of a log's whole frames, and the position after those frames. */
  record Replay(List<byte[]> records, int end) {}

  byte[] header() {
    ByteWriter out = new ByteWriter();
    out.writeInt(salt);
    return out.toBytes();
  }

  /** Returns the frame for a position. Its payload is records, each written with its length. */
  byte[] frame(int position, byte[] payload) {
    int checksum = Checksums.of(payload);
    ByteWriter out = new ByteWriter();
    out.writeInt(payload.length);
    out.writeInt(checksum);
    out.writeInt(headerChecksum(position, payload.length, checksum));
    out.writeRaw(payload);
    return out.toBytes();
  }

  Replay parse(byte[] log, Path file) {
    if (log.length < HEADER_BYTES || new ByteReader(log).readInt() != salt) {
      throw Faults.damaged(file, "it does not begin as the manifest says");
    }
    List<byte[]> records = new ArrayList<>();
    int end = HEADER_BYTES;
    for (int length = payloadAt(log, end); length > 0; length = payloadAt(log, end)) {
      for (ByteReader in = new ByteReader(log, end + FRAME_HEADER_BYTES, length); in.hasMore(); ) {
        records.add(in.readBytes());
      }
      end += FRAME_HEADER_BYTES + length;
    }
    for (int later = end + 1; later < log.length; later++) {
      if (payloadAt(log, later) != NO_FRAME) {
        throw Faults.damaged(
            file, "the commits at byte " + end + " were stored, but do not match their checksum");
      }
    }
    return new Replay(records, end);
  }

  /** Returns the length of the payload if a whole frame begins at the position. */
  private int payloadAt(byte[] log, int position) {
    int start = position + FRAME_HEADER_BYTES;
    if (start > log.length) {
      return NO_FRAME;
    }
    ByteReader header = new ByteReader(log, position, FRAME_HEADER_BYTES);
    int length = header.readInt();
    int checksum = header.readInt();
    boolean whole =
        length >= 0
            && length <= log.length - start
            && header.readInt() == headerChecksum(position, length, checksum)
            && checksum == Checksums.of(log, start, length);
    return whole ? length : NO_FRAME;
  }

  /** The salt and the position keep stale disk blocks and cells' text from passing as a frame. */
  private int headerChecksum(int position, int length, int checksum) {
    ByteWriter out = new ByteWriter();
    out.writeInts(new int[] {salt, position, length, checksum});
    return Checksums.of(out.toBytes());
  }
}
