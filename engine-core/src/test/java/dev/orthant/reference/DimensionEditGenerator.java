package dev.orthant.reference;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionEditor;
import dev.orthant.model.ElementType;
import dev.orthant.model.OrthantException;
import dev.orthant.model.Schema;
import dev.orthant.reference.StoredCells.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Generates one edit of a dimension, and makes it in an {@link Outline} for the reference. */
final class DimensionEditGenerator {
  private final Dice dice;
  private final State state;
  private final Dimension dimension;
  private final Outline outline;
  private final String element;
  private final String freshName;
  private final List<String> descriptions = new ArrayList<>();
  private final Map<String, Optional<String>> destinations = new HashMap<>();
  private Consumer<DimensionEditor> edits = editor -> {};
  private UnaryOperator<String> rewrite = rule -> rule;
  private boolean breaksARule;

  /** Takes a name that no element has yet. */
  DimensionEditGenerator(Dice dice, State state, String freshName) {
    this.dice = dice;
    this.state = state;
    this.dimension = dice.pick(dice.pick(state.model().cubes()).dimensions());
    this.outline = new Outline(dimension);
    this.element = dice.pick(outline.order);
    this.freshName = freshName;
  }

  Change generate() {
    dice.<Runnable>oneOf(
            this::add,
            this::add,
            this::rename,
            this::remove,
            this::link,
            this::unlink,
            this::setAttribute,
            this::reorder)
        .run();
    return finish();
  }

  /** Returns an edit that changes ids, and commutes with every write and every edit of rules. */
  Change reordering() {
    reorder();
    return finish();
  }

  /** The new element may have the name of a measure, which rules use without a dimension. */
  private void add() {
    Dimension measures =
        dice.pick(state.schema().dimensions().stream().filter(this::isMeasures).toList());
    String measure = dice.pick(measures.elementNames());
    boolean borrowed = !isMeasures(dimension) && dimension.find(measure) < 0 && dice.chance(0.6);
    String name = borrowed ? measure : freshName;
    outline.order.add(name);
    edit("add " + name, editor -> editor.add(name));
    if (dice.chance(0.6)) {
      link(element, name, 1);
      disposeOfCells(name);
    }
    if (dice.chance(0.5)) {
      place(name, element);
    }
  }

  private void rename() {
    if (isMeasures(dimension)) {
      rewrite = rule -> RuleWords.renamed(rule, element, freshName);
    } else if (isSpelledInARule()) {
      reorder();
      return;
    }
    outline.rename(element, freshName);
    destinations.put(element, Optional.of(freshName));
    edit("rename " + element + " to " + freshName, editor -> editor.rename(element, freshName));
  }

  private void remove() {
    breaksARule =
        state.rules().stream()
            .map(Model.RuleText::text)
            .anyMatch(
                rule ->
                    isMeasures(dimension)
                        ? !RuleWords.renamed(rule, element, freshName).equals(rule)
                        : rule.contains("'%s':'%s'".formatted(dimension, element)));
    if (dimension.size() == 1 || (!breaksARule && isSpelledInARule())) {
      breaksARule = false;
      reorder();
      return;
    }
    outline.remove(element);
    disposeOfCells(dice.pick(outline.order));
    edit("remove " + element, editor -> editor.remove(element));
  }

  /** Moves or drops the element's cells, or now and then forgets to. */
  private void disposeOfCells(String heir) {
    ElementType heirsType =
        dimension.find(heir) < 0 ? ElementType.NUMERIC : dimension.type(dimension.id(heir));
    if (heirsType == dimension.type(dimension.id(element)) && dice.chance(0.7)) {
      destinations.put(element, Optional.of(heir));
      edit("move cells of " + element + " to " + heir, editor -> editor.moveCells(element, heir));
    } else if (dice.chance(0.6)) {
      destinations.put(element, Optional.empty());
      edit("drop cells of " + element, editor -> editor.dropCells(element));
    }
  }

  private void link() {
    int[] totals = dimension.consolidated().toArray();
    String parent =
        totals.length == 0
            ? element
            : dimension.elementName(totals[dice.between(0, totals.length - 1)]);
    link(parent, dice.pick(outline.order), dice.oneOf(1.0, 1.0, -1.0, 2.0, 0.5));
  }

  private void link(String parent, String child, double weight) {
    outline.link(parent, child, weight);
    edit(
        "link " + parent + " > " + weight + "*" + child,
        editor -> editor.link(parent, child, weight));
  }

  private void unlink() {
    if (!outline.links.isEmpty()) {
      Outline.Link link = dice.pick(outline.links);
      outline.links.remove(link);
      edit("unlink " + link, editor -> editor.unlink(link.parent(), link.child()));
    }
  }

  private void setAttribute() {
    String attribute = dice.oneOf(DimensionGenerator.AMOUNT, DimensionGenerator.LAG);
    double value = dice.between(1, 2);
    outline.properties.add(new Outline.Property(element, attribute, value));
    edit(
        attribute + " of " + element + " = " + value,
        editor -> editor.attribute(element, attribute, value));
  }

  private void reorder() {
    place(element, dice.pick(outline.order));
  }

  private void place(String moved, String next) {
    if (!moved.equals(next)) {
      outline.order.remove(moved);
      outline.order.add(outline.order.indexOf(next), moved);
    }
    edit("place " + moved + " before " + next, editor -> editor.placeBefore(moved, next));
  }

  private Change finish() {
    Schema schema;
    try {
      schema = state.schemaWith(outline.build());
    } catch (OrthantException invalidLinks) {
      return change(Outcome.REFUSED, state);
    }
    if (breaksARule) {
      return change(Outcome.REFUSED, state);
    }
    StoredCells stored = new StoredCells(Map.of());
    Outcome outcome =
        stored.takeOver(
            state.stored(),
            schema,
            dimension.name(),
            name -> destinations.getOrDefault(name, Optional.of(name)));
    return change(outcome, new State(schema, state.rulesFor(schema, rewrite), stored));
  }

  private Change change(Outcome outcome, State after) {
    return new Change(
        "edit " + dimension + " " + descriptions,
        transaction -> transaction.editDimension(dimension.name(), edits),
        outcome,
        after);
  }

  private void edit(String description, Consumer<DimensionEditor> edit) {
    descriptions.add(description);
    edits = edits.andThen(edit);
  }

  private boolean isMeasures(Dimension candidate) {
    return candidate.name().startsWith(ModelGenerator.MEASURES);
  }

  private boolean isSpelledInARule() {
    return state.rules().stream().anyMatch(rule -> RuleWords.spells(rule.text(), element));
  }
}
