package dev.orthant.cli;

import dev.orthant.Database;
import dev.orthant.Query;
import dev.orthant.model.CubeSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * What {@code query} and {@code explain} share: a source to read and a query on one of its cubes.
 */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "SEL is Dimension (all elements) or Dimension=a,b,c. In place of a name can",
      "stand children(x), leaves(x) or descendants(x). A dimension that is not",
      "named stands at its only root."
    })
abstract class ReportCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Parameters(paramLabel = "SOURCE", description = Source.DESCRIPTION)
  Path source;

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Option(names = "--cube", paramLabel = "CUBE", required = true, description = "The cube to read.")
  String cube;

  @Option(names = "--rows", paramLabel = "SEL", description = "The rows. Repeat it to nest.")
  List<String> rows = new ArrayList<>();

  @Option(names = "--columns", paramLabel = "SEL", description = "The columns. Repeat it to nest.")
  List<String> columns = new ArrayList<>();

  @Option(names = "--where", paramLabel = "SEL", description = "Fix a dimension at an element.")
  List<String> where = new ArrayList<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Keep the N rows that are largest in the first column.")
  @Nullable Integer top;

  @Option(
      names = "--limit",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Show at most N rows.")
  int limit = Integer.MAX_VALUE;

  @Option(
      names = "--offset",
      paramLabel = "N",
      converter = Converters.Offset.class,
      description = "Skip the first N rows.")
  long offset;

  @Option(names = "--include-empty", description = "Keep rows and columns with no filled cell.")
  boolean includeEmpty;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Plan and run N times, and print the median time.")
  @Nullable Integer repeat;

  @Mixin EngineOptions engine = new EngineOptions();

  final Terminal terminal;

  ReportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Prints the command's result. */
  abstract void report(Query query) throws IOException;

  @Override
  public final Integer call() throws IOException {
    try (Database db = Source.read(source, engine.settings(), terminal)) {
      report(query(db));
    }
    terminal.out().flush();
    return ExitCode.OK;
  }

  /** Does the work once, or as often as {@code --repeat} says, and returns the last result. */
  final <T> T timed(Supplier<T> work) {
    if (repeat == null) {
      return work.get();
    }
    List<Long> nanos = new ArrayList<>();
    T result;
    do {
      long start = System.nanoTime();
      result = work.get();
      nanos.add(System.nanoTime() - start);
    } while (nanos.size() < repeat);
    nanos.sort(null);
    double median = (nanos.get((repeat - 1) / 2) + nanos.get(repeat / 2)) / 2.0;
    terminal.err().printf(Locale.ROOT, "median: %.2f ms%n", median / 1e6);
    return result;
  }

  private Query query(Database db) {
    CubeSchema schema = db.schema().cube(cube);
    Query query = db.query(cube);
    for (String selection : rows) {
      query = query.rows(SelectionSyntax.parse(selection, schema));
    }
    for (String selection : columns) {
      query = query.columns(SelectionSyntax.parse(selection, schema));
    }
    for (String selection : where) {
      query = query.where(SelectionSyntax.parse(selection, schema));
    }
    if (includeEmpty) {
      query = query.includeEmpty();
    }
    if (top != null) {
      query = query.top(top);
    }
    return query.page(offset, limit);
  }
}
