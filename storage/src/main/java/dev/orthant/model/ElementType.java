package dev.orthant.model;

/** What the cells of an element hold. */
public enum ElementType {
  NUMERIC,
  STRING,
  /** The weighted sum of the element's children. */
  CONSOLIDATED
}
