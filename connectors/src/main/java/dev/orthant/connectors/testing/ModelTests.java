package dev.orthant.connectors.testing;

import dev.orthant.Database;
import dev.orthant.Orthant;
import dev.orthant.Settings;
import dev.orthant.connectors.json.Json;
import dev.orthant.connectors.model.ModelLoader;
import dev.orthant.connectors.text.TextFile;
import dev.orthant.model.Names;
import dev.orthant.model.OrthantException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds model tests and runs them, each in a database of its own. */
public final class ModelTests {
  private ModelTests() {}

  /**
   * Returns a file itself, or the tests in and beneath a folder in order of name.
   *
   * @throws OrthantException if a folder has none
   */
  public static List<Path> find(Path fileOrFolder) {
    if (!Files.isDirectory(fileOrFolder)) {
      return List.of(fileOrFolder);
    }
    try (Stream<Path> files = Files.walk(fileOrFolder, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> tests = files.filter(ModelTests::isTest).sorted().toList();
      if (tests.isEmpty()) {
        throw new OrthantException(
            OrthantException.Code.INVALID_FILE,
            fileOrFolder + ": no JSON file in this folder has \"steps\"");
      }
      return tests;
    } catch (IOException e) {
      throw TextFile.unreadable(fileOrFolder, e);
    } catch (UncheckedIOException e) {
      throw TextFile.unreadable(fileOrFolder, new IOException(e.getMessage(), e));
    }
  }

  /** Runs a test file. A file that cannot be read or loaded fails; nothing is thrown for it. */
  public static TestResult run(Path file, Settings settings) {
    try (Database db = Orthant.inMemory(settings)) {
      return run(file, use -> use.accept(db));
    }
  }

  /** Runs a test file in a new database folder, which is closed and reopened after every step. */
  public static TestResult runReopening(Path file, Settings settings, Path folder) {
    return run(
        file,
        use -> {
          try (Database db = Orthant.open(folder, settings)) {
            use.accept(db);
          }
        });
  }

  private static TestResult run(Path file, Consumer<Consumer<Database>> withDatabase) {
    List<String> failures = new ArrayList<>();
    try {
      withDatabase.accept(db -> ModelLoader.load(file, db));
      Json steps = Json.read(TextFile.at(file)).get("steps");
      if (steps.list().isEmpty()) {
        throw steps.place().refuse("a test needs at least one step");
      }
      int number = 0;
      for (Json json : steps.list()) {
        Step step = Step.parse(json, ++number);
        withDatabase.accept(db -> step.run(db, failures::add));
      }
    } catch (OrthantException refusal) {
      failures.add(refusal.getMessage());
    }
    return new TestResult(file, failures);
  }

  /** A file that is malformed, or misspells "steps", counts as a test so that it fails. */
  private static boolean isTest(Path file) {
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".json") || Files.isDirectory(file)) {
      return false;
    }
    try {
      Json json = Json.read(TextFile.at(file));
      return json.isObject()
          && (json.keys().contains("model") || Names.closest("steps", json.keys()).isPresent());
    } catch (OrthantException malformed) {
      return true;
    }
  }
}
