package dev.orthant.rules;

/** What an expression gives when it is neither null nor an error. */
public enum Type {
  NUMBER,
  TEXT,
  /** Either; known only once it is calculated. */
  ANY
}
