package dev.orthant.storage.disk;

import dev.orthant.storage.binary.ByteReader;
import dev.orthant.storage.binary.ByteWriter;

/** How one kind of an image's immutable parts is laid out in its file. */
interface PartFormat<T> {
  String extension();

  void write(T part, ByteWriter out);

  T read(ByteReader in);
}
