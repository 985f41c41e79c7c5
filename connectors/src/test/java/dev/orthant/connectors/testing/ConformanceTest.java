package dev.orthant.connectors.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.orthant.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Replays the answers recorded from Palo, which are kept beside the checkout. */
class ConformanceTest {
  private static final Path CORPUS =
      Path.of(System.getProperty("orthant.root"), "../shared/conformance/rules");

  @TestFactory
  Stream<DynamicNode> corpus(@TempDir Path folder) {
    assumeTrue(Files.isDirectory(CORPUS) || System.getenv("CI") != null, CORPUS + " is absent");
    assertThat(CORPUS).isDirectory();
    Settings defaults = Settings.defaults();
    Settings tiny = defaults.withNodeCap(4).withSegmentRows(2).withThreads(1);
    List<Path> files = ModelTests.find(CORPUS);
    return Stream.of(
        replay("defaults", files, file -> ModelTests.run(file, defaults)),
        replay("no rewrites", files, file -> ModelTests.run(file, defaults.withRewrites(false))),
        replay("tiny", files, file -> ModelTests.run(file, tiny)),
        replay(
            "reopened",
            files,
            file -> ModelTests.runReopening(file, defaults, folder.resolve(file.getFileName()))));
  }

  private static DynamicNode replay(String name, List<Path> files, Function<Path, TestResult> run) {
    return dynamicContainer(
        name,
        files.stream()
            .map(file -> dynamicTest(file.getFileName().toString(), () -> check(name, file, run))));
  }

  private static void check(String replay, Path file, Function<Path, TestResult> run) {
    assertThat(run.apply(file).failures()).as(replay).isEmpty();
  }
}
