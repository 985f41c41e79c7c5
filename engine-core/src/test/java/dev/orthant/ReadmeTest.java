package dev.orthant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
  private static final Pattern PROGRAM_AND_OUTPUT =
      Pattern.compile("```java\\R(.*?)```\\s+```text\\R(.*?)```", Pattern.DOTALL);

  @Test
  @Timeout(120)
  void theProgramPrintsWhatIsShown(@TempDir Path folder) throws IOException, InterruptedException {
    Matcher readme =
        PROGRAM_AND_OUTPUT.matcher(
            Files.readString(Path.of(System.getProperty("orthant.root"), "README.md")));
    assertThat(readme.find()).isTrue();
    Path source = Files.writeString(folder.resolve("Example.java"), readme.group(1));
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");

    Process process =
        new ProcessBuilder(
                java.toString(), "-cp", System.getProperty("java.class.path"), source.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .isEqualToNormalizingNewlines(readme.group(2));
    assertThat(process.waitFor()).isZero();
  }
}
