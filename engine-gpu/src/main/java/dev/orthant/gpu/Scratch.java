package dev.orthant.gpu;

import dev.orthant.engine.device.DeviceException;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/** A buffer on the device that one run after another uses. */
final class Scratch {
  private static final long KEPT_BYTES = 256 << 20;

  private final Driver driver;
  private Driver.@Nullable Buffer buffer;

  Scratch(Driver driver) {
    this.driver = driver;
  }

  /** Returns a buffer of at least this size. Its contents last until a larger one is asked for. */
  Driver.Buffer atLeast(long bytes) throws DeviceException {
    Driver.Buffer known = buffer;
    if (known != null && known.bytes() >= bytes) {
      return known;
    }
    release();
    Driver.Buffer larger =
        driver.allocate(bytes > KEPT_BYTES ? bytes : Long.highestOneBit(bytes) * 2);
    buffer = larger;
    return larger;
  }

  Driver.Buffer holding(Pointer data, long bytes) throws DeviceException {
    Driver.Buffer target = atLeast(bytes);
    driver.write(target, 0, data, bytes);
    return target;
  }

  Driver.Buffer filledWith(long word, long bytes) throws DeviceException {
    Driver.Buffer target = atLeast(bytes);
    driver.fill(target, word, bytes);
    return target;
  }

  void releaseIfLarge() {
    if (buffer != null && buffer.bytes() > KEPT_BYTES) {
      release();
    }
  }

  void release() {
    if (buffer != null) {
      driver.release(buffer);
      buffer = null;
    }
  }
}
