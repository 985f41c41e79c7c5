package dev.orthant.cli;

import dev.orthant.Database;
import dev.orthant.connectors.export.ModelExporter;
import picocli.CommandLine.Command;

/** {@code orthant export}. */
@Command(name = "export", description = "Write a database as model files, which import reads back.")
final class ExportCommand extends CopyCommand {
  ExportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void write(Database db) {
    ModelExporter.export(db.snapshot(), folder);
  }
}
