package dev.orthant.rules.parse;

import java.util.List;

/** One entry between the brackets of a target, a reference or a marker. */
public sealed interface Item {
  /**
   * {@code 'Jan'}, whose dimension the binder finds.
   *
   * @param slot the item's position in its list, from 0 and with empty slots counted
   */
  record Unqualified(Name element, int slot) implements Item {}

  /** {@code 'Month':'Jan'} or, in a target, {@code 'Month':{'Jan','Feb'}}. */
  record Qualified(Name dimension, List<Name> elements) implements Item {}

  /** {@code 'Month':offset(-1)}, in a reference. */
  record Offset(Name dimension, int places) implements Item {}
}
