package dev.orthant.engine.device;

import static java.util.Objects.requireNonNull;

/** Says why a device gave no result. The CPU then does the work. */
public final class DeviceException extends Exception {
  private static final long serialVersionUID = 1;

  /** How much is wrong. */
  public enum Kind {
    /** Nothing: this is work for the CPU. */
    UNSUITED,
    /** This job failed, and others may succeed. */
    FAILED,
    /** The device cannot be used any more. */
    LOST
  }

  private final Kind kind;

  public DeviceException(Kind kind, String reason) {
    super(reason, null, false, false);
    this.kind = kind;
  }

  public static DeviceException unsuited(String reason) {
    return new DeviceException(Kind.UNSUITED, reason);
  }

  public Kind kind() {
    return kind;
  }

  public String reason() {
    return requireNonNull(getMessage());
  }
}
