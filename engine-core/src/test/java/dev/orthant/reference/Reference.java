package dev.orthant.reference;

import dev.orthant.rules.Rule;
import dev.orthant.rules.compile.RuleCompiler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * What the engine must make of a model.
 *
 * @param outcomes of the model's transactions, in order
 * @param cells every cell of every cube, after those
 */
record Reference(List<StoredCells.Outcome> outcomes, Map<Cell, Expected> cells) {
  /** The recursion can be as deep as a cube has cells. The engine gets no such stack. */
  private static final long STACK_BYTES = 256L << 20;

  static Reference of(Model model) {
    StoredCells stored = StoredCells.loadedFrom(model);
    List<StoredCells.Outcome> outcomes = model.transactions().stream().map(stored::commit).toList();
    return new Reference(outcomes, onDeepStack(model, stored));
  }

  static Reference of(State state) {
    return new Reference(List.of(), onDeepStack(state.model(), state.stored()));
  }

  private static Map<Cell, Expected> onDeepStack(Model model, StoredCells stored) {
    return CompletableFuture.supplyAsync(
            () -> calculate(model, stored),
            task -> new Thread(null, task, "reference", STACK_BYTES).start())
        .join();
  }

  private static List<Rule> compile(Model model) {
    return model.rules().stream()
        .flatMap(
            rule ->
                RuleCompiler.compile(rule.text(), "rules", rule.cube(), model.schema()).stream())
        .toList();
  }

  private static Map<Cell, Expected> calculate(Model model, StoredCells stored) {
    ReferenceEvaluator evaluator = new ReferenceEvaluator(model.schema(), compile(model), stored);
    Map<Cell, Expected> cells = new HashMap<>();
    model
        .cubes()
        .forEach(
            cube -> Cell.allOf(cube).forEach(cell -> cells.put(cell, evaluator.evaluate(cell))));
    return cells;
  }

  Expected at(Cell cell) {
    return cells.get(cell);
  }
}
