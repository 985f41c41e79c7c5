package dev.orthant.cli;

import dev.orthant.Database;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What {@code import} and {@code export} share: a source to read, and a new folder to write. */
abstract class CopyCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Parameters(index = "0", paramLabel = "SOURCE", description = Source.DESCRIPTION)
  Path source;

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Parameters(index = "1", paramLabel = "FOLDER", description = "A missing or empty folder.")
  Path folder;

  @Mixin EngineOptions engine = new EngineOptions();

  private final Terminal terminal;

  CopyCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  abstract void write(Database db);

  @Override
  public final Integer call() {
    try (Database db = Source.read(source, engine.settings(), terminal)) {
      write(db);
    }
    return ExitCode.OK;
  }
}
