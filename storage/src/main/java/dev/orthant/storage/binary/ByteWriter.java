package dev.orthant.storage.binary;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects what a {@link ByteReader} reads back. Arrays and lists begin with their length. */
public final class ByteWriter {
  static final int ABSENT = 0;
  static final int NUMBER = 1;
  static final int TEXT = 2;

  private ByteBuffer buffer = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);

  /** Writes a number that is not negative, seven bits to the byte. */
  public void writeCount(long count) {
    long rest = count;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      room(1).put((byte) (rest | 0x80));
    }
    room(1).put((byte) rest);
  }

  public void writeBoolean(boolean value) {
    writeCount(value ? 1 : 0);
  }

  public void writeInt(int value) {
    room(Integer.BYTES).putInt(value);
  }

  public void writeLong(long value) {
    room(Long.BYTES).putLong(value);
  }

  public void writeDouble(double value) {
    room(Double.BYTES).putDouble(value);
  }

  /** Writes each {@code char} as a count. UTF-8 would lose half of a surrogate pair. */
  public void writeText(String text) {
    writeCount(text.length());
    for (int i = 0; i < text.length(); i++) {
      writeCount(text.charAt(i));
    }
  }

  /** Writes a {@code Double}, a {@code String} or null. */
  public void writeValue(@Nullable Object value) {
    if (value == null) {
      writeCount(ABSENT);
    } else if (value instanceof Double number) {
      writeCount(NUMBER);
      writeDouble(number);
    } else {
      writeCount(TEXT);
      writeText((String) value);
    }
  }

  public <T> void writeList(Collection<T> items, Consumer<T> writeItem) {
    writeCount(items.size());
    items.forEach(writeItem);
  }

  /** Writes bytes without their length. */
  public void writeRaw(byte[] bytes) {
    room(bytes.length).put(bytes);
  }

  public void writeBytes(byte[] values) {
    array(values.length, Byte.BYTES).put(values);
  }

  public void writeChars(char[] values) {
    array(values.length, Character.BYTES).asCharBuffer().put(values);
  }

  public void writeInts(int[] values) {
    array(values.length, Integer.BYTES).asIntBuffer().put(values);
  }

  public void writeLongs(long[] values) {
    array(values.length, Long.BYTES).asLongBuffer().put(values);
  }

  public void writeDoubles(double[] values) {
    array(values.length, Double.BYTES).asDoubleBuffer().put(values);
  }

  public int size() {
    return buffer.position();
  }

  public byte[] toBytes() {
    return Arrays.copyOf(buffer.array(), size());
  }

  /** Writes an array's length, and returns the place for its entries. */
  private ByteBuffer array(int length, int width) {
    writeCount(length);
    return take(room(length * width), length * width);
  }

  /** Returns the next bytes of a buffer as a view, and moves past them. */
  static ByteBuffer take(ByteBuffer buffer, int bytes) {
    ByteBuffer view = buffer.slice(buffer.position(), bytes).order(ByteOrder.LITTLE_ENDIAN);
    buffer.position(buffer.position() + bytes);
    return view;
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      int capacity = Math.max(Math.addExact(size(), bytes), 2 * size());
      buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
    }
    return buffer;
  }
}
