package dev.orthant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command in a process of its own, where OpenCL has no driver. */
class WithoutDriverTest {
  private static final String RETAIL = System.getProperty("orthant.root") + "/examples/retail";

  @TempDir Path folder;

  @Test
  void devicesListsTheCpuAlone() throws Exception {
    Outcome outcome = run("devices");

    assertThat(outcome.status()).isZero();
    assertThat(outcome.out())
        .matches("cpu: \\d+ cores\ngpu: no OpenCL device with double precision\n");
  }

  @Test
  void demandingTheGpuFailsWithNothingOnStandardOutput() throws Exception {
    Outcome outcome = run("query", RETAIL, "--cube", "PnL", "--rows", "Account", "--device", "gpu");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("cannot calculate on a GPU: no OpenCL device");
  }

  private Outcome run(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("OCL_ICD_VENDORS", folder.resolve("absent").toString());
    assumeTrue(
        System.getProperty("os.name").equals("Linux"), "only its loader reads that variable");
    return Outcome.of(builder.start());
  }
}
