package dev.orthant.reference;

import dev.orthant.RuleEditor;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.reference.StoredCells.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Generates the next transaction for a state: writes, an edit of rules, or one of a dimension. */
final class ChangeGenerator {
  private final Dice dice;
  private int names;

  ChangeGenerator(Dice dice) {
    this.dice = dice;
  }

  Change any(State state) {
    return dice.chance(0.5) ? dimensionEdits(state).generate() : keepingDimensions(state);
  }

  Change keepingDimensions(State state) {
    return state.rules().isEmpty() || dice.chance(0.65) ? writes(state) : ruleEdit(state);
  }

  DimensionEditGenerator dimensionEdits(State state) {
    return new DimensionEditGenerator(dice, state, "new" + names++);
  }

  private Change writes(State state) {
    List<Write> writes = new WriteGenerator(dice, state.model().cubes()).transaction();
    StoredCells stored = state.stored().copy();
    Outcome outcome = stored.commit(writes);
    return new Change(
        writes.toString(),
        transaction -> writes.forEach(write -> write.applyTo(transaction)),
        outcome,
        new State(state.schema(), state.rules(), stored));
  }

  private Change ruleEdit(State state) {
    CubeSchema cube = dice.pick(state.rules()).cube();
    List<Model.RuleText> all = new ArrayList<>(state.rules());
    all.removeIf(rule -> rule.cube().equals(cube));
    List<Model.RuleText> own = new ArrayList<>(state.rules());
    own.removeIf(rule -> !rule.cube().equals(cube));
    int from = dice.between(0, own.size() - 1);
    int to = dice.between(0, own.size() - 1);
    String text = dice.chance(0.5) ? own.get(from).text() : newRule(cube);
    String kind = dice.oneOf("insert", "replace", "move", "remove");
    Consumer<RuleEditor> edit =
        switch (kind) {
          case "insert" -> {
            own.add(to, new Model.RuleText(cube, text));
            yield rules -> rules.insert(to, text);
          }
          case "replace" -> {
            own.set(to, new Model.RuleText(cube, text));
            yield rules -> rules.replace(to, text);
          }
          case "move" -> {
            own.add(to, own.remove(from));
            yield rules -> rules.move(from, to);
          }
          default -> {
            own.remove(to);
            yield rules -> rules.remove(to);
          }
        };
    all.addAll(own);
    return new Change(
        "%s rule of %s: from %s to %s, %s".formatted(kind, cube, from, to, text),
        transaction -> edit.accept(transaction.editRules(cube.name())),
        Outcome.COMMITTED,
        state.withRules(all));
  }

  private String newRule(CubeSchema cube) {
    Dimension measures =
        cube.dimensions().stream()
            .filter(each -> each.name().startsWith(ModelGenerator.MEASURES))
            .findFirst()
            .orElseThrow();
    return "['%1$s':'%2$s'] = N: %3$s + ['%1$s':offset(-1)]"
        .formatted(measures, dice.pick(measures.elementNames()), dice.oneOf("1", "2.5"));
  }
}
