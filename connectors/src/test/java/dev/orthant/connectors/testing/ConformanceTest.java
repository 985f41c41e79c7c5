package dev.orthant.connectors.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.orthant.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Replays the answers recorded from Palo, which are kept beside the checkout. */
class ConformanceTest {
  private static final Path CORPUS =
      Path.of(System.getProperty("orthant.root"), "../shared/conformance/rules");
  private static final Set<String> WITH_COPY_STEPS = Set.of("write-copy.json", "write-like.json");

  @TestFactory
  Stream<DynamicNode> corpus() {
    assumeTrue(Files.isDirectory(CORPUS) || System.getenv("CI") != null, CORPUS + " is absent");
    assertThat(CORPUS).isDirectory();
    List<Path> files = ModelTests.find(CORPUS);
    Settings defaults = Settings.defaults();
    return Stream.of(
        replay("defaults", files, defaults),
        replay("no rewrites", files, defaults.withRewrites(false)),
        replay("tiny", files, defaults.withNodeCap(4).withSegmentRows(2).withThreads(1)));
  }

  private static DynamicNode replay(String name, List<Path> files, Settings settings) {
    return dynamicContainer(
        name,
        files.stream()
            .map(file -> dynamicTest(file.getFileName().toString(), () -> check(file, settings))));
  }

  private static void check(Path file, Settings settings) {
    List<String> failures = ModelTests.run(file, settings).failures();
    if (WITH_COPY_STEPS.contains(file.getFileName().toString())) {
      assertThat(failures).singleElement().asString().endsWith("copy steps are not supported");
    } else {
      assertThat(failures).as("%s", settings).isEmpty();
    }
  }
}
