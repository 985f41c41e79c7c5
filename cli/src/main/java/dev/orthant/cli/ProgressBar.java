package dev.orthant.cli;

import dev.orthant.connectors.model.LoadProgress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Draws a long load's progress on one line of a terminal, and wipes it when closed. */
final class ProgressBar implements LoadProgress, AutoCloseable {
  private static final long QUIET_NANOS = Duration.ofMillis(500).toNanos();
  private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
  private static final int WIDTH = 30;
  private static final String WIPE_LINE = "\r\033[K";

  private final Terminal terminal;
  private final LongSupplier nanoClock;
  private long nextDraw;
  private boolean drawn;

  ProgressBar(Terminal terminal, LongSupplier nanoClock) {
    this.terminal = terminal;
    this.nanoClock = nanoClock;
    this.nextDraw = nanoClock.getAsLong() + QUIET_NANOS;
  }

  @Override
  public void update(Path file, long bytesDone, long bytesTotal) {
    long now = nanoClock.getAsLong();
    boolean due = now - nextDraw >= 0 || (drawn && bytesDone == bytesTotal);
    if (!due || !terminal.interactive()) {
      return;
    }
    nextDraw = now + REDRAW_NANOS;
    drawn = true;
    double share = Math.min(1, (double) bytesDone / bytesTotal);
    int filled = (int) (share * WIDTH);
    String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
    terminal
        .err()
        .printf(
            Locale.ROOT,
            "%s%s [%s] %3d%% of %,.1f MB",
            WIPE_LINE,
            file.getFileName(),
            bar,
            (int) (share * 100),
            bytesTotal / 1e6)
        .flush();
  }

  @Override
  public void close() {
    if (drawn) {
      terminal.err().append(WIPE_LINE).flush();
    }
  }
}
