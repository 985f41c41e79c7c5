package dev.orthant.connectors.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.Settings;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RetailExampleTest {
  @Test
  void passesItsOwnTest() {
    Path test = Path.of(System.getProperty("orthant.root"), "examples/retail/test.json");

    assertThat(ModelTests.run(test, Settings.defaults()).failures()).isEmpty();
  }
}
