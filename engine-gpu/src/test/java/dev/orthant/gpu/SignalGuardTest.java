package dev.orthant.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.NativeLibrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A driver's compiler does not take the JVM's signal handlers. */
@EnabledOnOs(OS.LINUX)
class SignalGuardTest {
  private static final int SIGWINCH = 28;
  private static final long IGNORE = 1;

  @Test
  void aHandlerThatIsReplacedIsPutBack() {
    long before = handle(SIGWINCH, 0);
    handle(SIGWINCH, before);

    SignalGuard.during(() -> assertThat(handle(SIGWINCH, IGNORE)).isEqualTo(before));

    assertThat(handle(SIGWINCH, before)).isEqualTo(before);
  }

  /** Sets a signal's handler, and returns the one before. */
  private static long handle(int signal, long handler) {
    return NativeLibrary.getProcess()
        .getFunction("signal")
        .invokeLong(new Object[] {signal, handler});
  }
}
