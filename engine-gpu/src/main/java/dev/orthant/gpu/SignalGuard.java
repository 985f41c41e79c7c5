package dev.orthant.gpu;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the process's signal handlers in place while a driver starts or compiles.
 *
 * <p>Drivers that are built on LLVM, such as PoCL and ROCm, install its crash handlers the first
 * time that they run it. The JVM takes {@code SIGSEGV} as a matter of course, at safepoints, and
 * under those handlers two threads that do so together end the process.
 */
final class SignalGuard {
  private static final int SIGNALS = Platform.isWindows() ? 0 : 32;
  private static final int SIGSEGV = 11;

  /** More than any system's {@code struct sigaction}, which begins with the handler. */
  private static final int ACTION_BYTES = 256;

  private static final long WATCH_NANOS = 20_000;

  private final byte[][] saved = new byte[SIGNALS][];

  private volatile boolean closed;

  /** A call to a driver. */
  interface Call<T, E extends Exception> {
    T call() throws E;
  }

  private SignalGuard() {
    Arrays.setAll(saved, SignalGuard::actionOf);
  }

  /** Calls take turns, or one might save the intruder of another as the rightful handler. */
  static synchronized <T, E extends Exception> T during(Call<T, E> call) throws E {
    SignalGuard guard = new SignalGuard();
    Thread watcher = new Thread(guard::watch, "orthant-signal-guard");
    watcher.setDaemon(true);
    watcher.start();
    try {
      return call.call();
    } finally {
      guard.close();
    }
  }

  private synchronized void close() {
    restore();
    closed = true;
  }

  /** A call can take a second, and other threads run meanwhile, so restoring cannot wait for it. */
  private void watch() {
    while (SIGNALS > 0 && !closed) {
      if (isReplaced(SIGSEGV)) {
        restore();
      }
      LockSupport.parkNanos(WATCH_NANOS);
    }
  }

  private synchronized void restore() {
    // The most urgent is SIGSEGV, so begin there.
    for (int step = 0; step < SIGNALS && !closed; step++) {
      int signal = (SIGSEGV + step) % SIGNALS;
      if (isReplaced(signal)) {
        sigaction(signal, saved[signal], null);
      }
    }
  }

  private boolean isReplaced(int signal) {
    return !Arrays.equals(
        actionOf(signal), 0, Native.POINTER_SIZE, saved[signal], 0, Native.POINTER_SIZE);
  }

  /** Gives zeros for a signal that cannot be handled. */
  private static byte[] actionOf(int signal) {
    byte[] action = new byte[ACTION_BYTES];
    sigaction(signal, null, action);
    return action;
  }

  private static void sigaction(int signal, byte @Nullable [] action, byte @Nullable [] old) {
    NativeLibrary.getProcess()
        .getFunction("sigaction")
        .invokeInt(new @Nullable Object[] {signal, action, old});
  }
}
