package dev.orthant.connectors.testing;

import java.nio.file.Path;
import java.util.List;

/**
 * How one test file fared.
 *
 * @param failures a message for each thing that went wrong, which names its file and line
 */
public record TestResult(Path file, List<String> failures) {
  public TestResult {
    failures = List.copyOf(failures);
  }

  public boolean passed() {
    return failures.isEmpty();
  }
}
