package dev.orthant;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A query's calculation plan, for people to read.
 *
 * @param nodes every node once, the root first; a node's id is its index
 * @param rewrites how often each rewrite changed the plan, by name
 */
public record Explanation(List<Node> nodes, Map<String, Integer> rewrites) {
  public Explanation {
    nodes = List.copyOf(nodes);
    rewrites = Collections.unmodifiableMap(new TreeMap<>(rewrites));
  }

  /** What a node does. */
  public enum Kind {
    SCAN("Scan"),
    CONSTANT("Constant"),
    MAP("Map"),
    COMPUTE("Compute"),
    UNION("Union"),
    CONSOLIDATE("Consolidate"),
    ROLL_UP("RollUp"),
    DEFERRED("Deferred"),
    CELL_WISE("CellWise");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  /**
   * One step of the plan.
   *
   * @param area the cells that the node gives
   * @param detail what it does with its inputs, which are called {@code #id}
   * @param rule the rule that it calculates, with its place, if any
   * @param actual what happened when the query ran, if it was analyzed
   */
  public record Node(
      int id,
      Kind kind,
      String area,
      String detail,
      Optional<String> rule,
      double estimatedCells,
      List<Integer> inputs,
      Optional<Actual> actual) {
    public Node {
      inputs = List.copyOf(inputs);
    }
  }

  /**
   * What a node really did. A node that ran no pipeline was fused into those of its consumers.
   *
   * @param cells the cells that the node gave; a value that many cells share counts for each. NaN
   *     if there are too many to count
   * @param pipelines one line for each pipeline that the node ran
   */
  public record Actual(double cells, Duration time, List<String> pipelines) {
    public Actual {
      pipelines = List.copyOf(pipelines);
    }
  }

  public boolean has(Kind kind) {
    return nodes.stream().anyMatch(node -> node.kind() == kind);
  }

  /** Returns the plan as an indented tree. A shared node is spelled out once. */
  public String toText() {
    return ExplanationFormat.text(this);
  }

  /** Returns the plan as a Graphviz drawing. */
  public String toDot() {
    return ExplanationFormat.dot(this);
  }
}
