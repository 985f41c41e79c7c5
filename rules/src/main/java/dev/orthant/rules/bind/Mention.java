package dev.orthant.rules.bind;

import dev.orthant.model.Dimension;
import dev.orthant.rules.parse.Name;

/** A place where a rule names an element, or holds a string that might be the name of one. */
public sealed interface Mention {
  Name name();

  /** How an element's name is written. */
  enum Form {
    /** {@code 'Jan'} in an area, where the binder chooses the dimension. */
    BARE,
    /** {@code 'Month':'Jan'}. */
    QUALIFIED,
    /** {@code "Jan"}, as a whole argument that addresses a known dimension. */
    STRING
  }

  record Element(Name name, Form form, Dimension dimension, int id) implements Mention {}

  /** Any other string. */
  record Text(Name name) implements Mention {}
}
