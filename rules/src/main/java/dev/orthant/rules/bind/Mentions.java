package dev.orthant.rules.bind;

import dev.orthant.model.Dimension;
import dev.orthant.rules.Value;
import dev.orthant.rules.parse.Name;
import dev.orthant.rules.parse.Syntax;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Notes the mentions of one rule as it is bound. */
final class Mentions {
  private final SortedMap<Integer, Mention> byPlace = new TreeMap<>();

  /** The first note of a name stands: a bare one is qualified afterwards, for binding. */
  void element(Name name, Mention.Form form, Dimension dimension, int id) {
    byPlace.putIfAbsent(name.span().start(), new Mention.Element(name, form, dimension, id));
  }

  void constant(Syntax.Constant constant) {
    string(constant).ifPresent(name -> byPlace.put(name.span().start(), new Mention.Text(name)));
  }

  /** Notes an argument, already bound, that addresses a dimension, if it is an element's name. */
  void address(Syntax argument, Dimension dimension) {
    string(argument)
        .filter(name -> dimension.find(name.text()) >= 0)
        .ifPresent(
            name ->
                byPlace.put(
                    name.span().start(),
                    new Mention.Element(
                        name, Mention.Form.STRING, dimension, dimension.id(name.text()))));
  }

  List<Mention> inOrder() {
    return List.copyOf(byPlace.values());
  }

  static Optional<Name> string(Syntax syntax) {
    return syntax instanceof Syntax.Constant constant && constant.value() instanceof Value.Text text
        ? Optional.of(new Name(text.value(), constant.span()))
        : Optional.empty();
  }
}
