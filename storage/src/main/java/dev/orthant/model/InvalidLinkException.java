package dev.orthant.model;

/** A parent-child link that a hierarchy cannot have. A loader can say where the link came from. */
public final class InvalidLinkException extends OrthantException {
  private static final long serialVersionUID = 1L;

  private final int link;

  InvalidLinkException(int link, String message) {
    super(Code.INVALID_MODEL, message);
    this.link = link;
  }

  /** Returns the number of the faulty link, counting calls of {@code child} from 0. */
  public int link() {
    return link;
  }
}
