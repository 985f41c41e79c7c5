package dev.orthant.engine.write;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementType;
import dev.orthant.rules.Rule;
import dev.orthant.storage.cube.CellSelection;
import java.util.BitSet;
import java.util.List;

/** Counts the cells that a write stores, and finds the rules that hide any of them from reads. */
public final class Tally {
  private final CubeSchema cube;
  private final List<Rule> rules;
  private final BitSet hiding = new BitSet();
  private long cells;
  private long hiddenCells;

  public Tally(CubeSchema cube, List<Rule> rules) {
    this.cube = cube;
    this.rules = rules;
  }

  public void add(int[] address) {
    cells++;
    hiddenCells += noteRule(address) ? 1 : 0;
  }

  /** Notes the rule that calculates a cell, such as the total of a splash, if there is one. */
  public boolean noteRule(int[] address) {
    for (int index = 0; index < rules.size(); index++) {
      Rule rule = rules.get(index);
      if (rule.target().contains(address) && rule.scope().covers(cube.type(address))) {
        hiding.set(index);
        return true;
      }
    }
    return false;
  }

  void add(CellSelection written) {
    CellSelection shown = written;
    for (int index = 0; index < rules.size(); index++) {
      Rule rule = rules.get(index);
      if (rule.scope().covers(ElementType.NUMERIC) && rule.target().intersects(written.area())) {
        CellSelection rest = shown.outside(List.of(rule.target()));
        hiding.set(index, hiding.get(index) || rest.size() < shown.size());
        shown = rest;
      }
    }
    cells += written.size();
    hiddenCells += written.size() - shown.size();
  }

  public long cells() {
    return cells;
  }

  public long hiddenCells() {
    return hiddenCells;
  }

  /** Returns the texts of the rules that were noted, in order of precedence. */
  public List<String> hidingRules() {
    return hiding.isEmpty()
        ? List.of()
        : hiding.stream().mapToObj(rules::get).map(Rule::text).toList();
  }
}
