package dev.orthant.cli;

import dev.orthant.Explanation;
import dev.orthant.Query;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code orthant explain}. */
@Command(name = "explain", description = "Show how a report is calculated.")
final class ExplainCommand extends ReportCommand {
  enum PlanFormat {
    TEXT,
    DOT
  }

  @Option(names = "--analyze", description = "Run the query, and add real cells and times.")
  boolean analyze;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), or dot for Graphviz.")
  PlanFormat format = PlanFormat.TEXT;

  ExplainCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void report(Query query) throws IOException {
    Explanation plan = timed(analyze ? query::analyze : query::explain);
    terminal.out().write(format == PlanFormat.DOT ? plan.toDot() : plan.toText());
  }
}
