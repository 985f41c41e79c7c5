package dev.orthant;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Prints an {@link Explanation}. */
final class ExplanationFormat {
  /** Deeper nodes start a new tree, so that a long chain of rules does not run off the page. */
  private static final int MAX_DEPTH = 24;

  private final List<Explanation.Node> nodes;
  private final StringBuilder text = new StringBuilder();
  private final BitSet printed = new BitSet();

  private ExplanationFormat(List<Explanation.Node> nodes) {
    this.nodes = nodes;
  }

  static String text(Explanation plan) {
    ExplanationFormat format = new ExplanationFormat(plan.nodes());
    for (int id = 0; id < plan.nodes().size(); id = format.printed.nextClearBit(id)) {
      format.tree(id, "", "", 0);
    }
    if (!plan.rewrites().isEmpty()) {
      StringJoiner fired = new StringJoiner(", ", "rewrites: ", "\n");
      plan.rewrites().forEach((name, count) -> fired.add(name + " x" + count));
      format.text.append(fired);
    }
    return format.text.toString();
  }

  static String dot(Explanation plan) {
    StringBuilder dot =
        new StringBuilder("digraph plan {\n  node [shape=box, fontname=\"monospace\"];\n");
    for (Explanation.Node node : plan.nodes()) {
      dot.append("  n").append(node.id()).append(" [label=\"");
      for (String line : lines(node)) {
        dot.append(line.replace("\\", "\\\\").replace("\"", "\\\"")).append("\\l");
      }
      dot.append("\"];\n");
      node.inputs().forEach(input -> dot.append("  n%d -> n%d;\n".formatted(node.id(), input)));
    }
    return dot.append("}\n").toString();
  }

  private void tree(int id, String branch, String indent, int depth) {
    Explanation.Node node = nodes.get(id);
    if (printed.get(id) || depth > MAX_DEPTH) {
      text.append(
          "%s#%d %s, see %s\n"
              .formatted(branch, id, node.kind(), printed.get(id) ? "above" : "below"));
      return;
    }
    printed.set(id);
    String lead = branch;
    for (String line : lines(node)) {
      text.append(lead).append(line).append('\n');
      lead = indent + (node.inputs().isEmpty() ? "     " : "|    ");
    }
    for (int i = 0; i < node.inputs().size(); i++) {
      boolean last = i == node.inputs().size() - 1;
      tree(node.inputs().get(i), indent + "+- ", indent + (last ? "   " : "|  "), depth + 1);
    }
  }

  private static List<String> lines(Explanation.Node node) {
    List<String> lines = new ArrayList<>();
    String actual =
        node.actual()
            .map(
                ran ->
                    String.format(
                        Locale.ROOT,
                        ", actual %s in %.2f ms",
                        count(ran.cells()),
                        ran.time().toNanos() / 1e6))
            .orElse("");
    String head = ("#" + node.id() + " " + node.kind() + " " + node.detail()).strip();
    lines.add(head + "  (cells: estimated " + count(node.estimatedCells()) + actual + ")");
    lines.add(node.area());
    node.rule().ifPresent(rule -> lines.add("rule " + rule));
    node.actual()
        .ifPresent(ran -> ran.pipelines().forEach(pipeline -> lines.add("ran " + pipeline)));
    return lines.stream().map(line -> line.replaceAll("\\s*\\R\\s*", " ")).toList();
  }

  private static String count(double cells) {
    return Double.isNaN(cells)
        ? "not counted"
        : String.format(Locale.ROOT, cells < 1e12 ? "%,.0f" : "%.2e", cells);
  }
}
