package dev.orthant.rules.parse;

import dev.orthant.rules.parse.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Parses what stands between the brackets of a target, a reference or a marker. */
final class AreaParser {
  /** What an area is for, which decides the items that it may hold. */
  enum Role {
    TARGET,
    REFERENCE,
    MARKER
  }

  private final Tokens tokens;

  AreaParser(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Reads from behind the opening bracket through the closing one. */
  List<Item> items(Role role) {
    List<Item> items = new ArrayList<>();
    int slot = 0;
    do {
      if (!tokens.at(",") && !tokens.at("]")) {
        items.add(item(role, slot));
      }
      slot++;
    } while (tokens.skip(","));
    if (!tokens.skip("]")) {
      throw tokens.expected("',' or ']'");
    }
    if (role == Role.MARKER && !tokens.skip("]")) {
      throw tokens.expected("the second ']' of the marker");
    }
    return List.copyOf(items);
  }

  private Item item(Role role, int slot) {
    Name first = tokens.name();
    if (!tokens.skip(":")) {
      return new Item.Unqualified(first, slot);
    }
    if (tokens.at("{")) {
      return new Item.Qualified(first, set(role));
    }
    if (tokens.peek().isWord("offset")) {
      return new Item.Offset(first, offset(role));
    }
    if (tokens.at(Kind.WORD) && tokens.peekSecond().is("(")) {
      throw tokens.refuseNext(
          "an area takes no function but offset(n). Calculate an element in PALO.DATA or 'Cube'[...]");
    }
    return new Item.Qualified(first, List.of(tokens.name()));
  }

  private List<Name> set(Role role) {
    if (role != Role.TARGET) {
      throw tokens.refuseNext("only the target of a rule can hold a set of elements");
    }
    tokens.take();
    List<Name> elements = tokens.commaSeparated(tokens::name);
    if (!tokens.skip("}")) {
      throw tokens.expected("',' or '}'");
    }
    return elements;
  }

  private int offset(Role role) {
    if (role != Role.REFERENCE) {
      throw tokens.refuseNext(
          (role == Role.TARGET ? "a target" : "a marker") + " cannot hold an offset");
    }
    tokens.take();
    tokens.expect("(");
    String sign = tokens.at("-") || tokens.at("+") ? tokens.take().text() : "";
    if (!tokens.at(Kind.NUMBER) || !tokens.peek().text().chars().allMatch(Character::isDigit)) {
      throw tokens.expected("a whole number");
    }
    // The cast clips, and an offset that large is beyond the end of any dimension either way.
    int places = (int) Double.parseDouble(sign + tokens.take().text());
    tokens.expect(")");
    return places;
  }
}
