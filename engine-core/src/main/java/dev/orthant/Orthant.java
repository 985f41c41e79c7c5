package dev.orthant;

/** Opens databases. */
public final class Orthant {
  private Orthant() {}

  /** Returns a new, empty database that lives on the heap. */
  public static Database inMemory() {
    return inMemory(Settings.defaults());
  }

  public static Database inMemory(Settings settings) {
    return new EmbeddedDatabase(settings, Version.EMPTY, Journal.NONE);
  }
}
