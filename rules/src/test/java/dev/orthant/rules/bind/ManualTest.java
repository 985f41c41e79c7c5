package dev.orthant.rules.bind;

import static dev.orthant.rules.TestModel.SALES;
import static dev.orthant.rules.TestModel.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.rules.Diagnostic;
import dev.orthant.rules.compile.RuleCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Keeps the rule author's manual in step with the language. */
class ManualTest {
  private static final Pattern EXAMPLE = Pattern.compile("```rules(.*?)```", Pattern.DOTALL);

  private static String manual;

  @BeforeAll
  static void read() throws IOException {
    manual = Files.readString(Path.of(System.getProperty("orthant.root"), "docs", "rules.md"));
  }

  @Test
  void examplesCompile() {
    assertThat(EXAMPLE.matcher(manual).results().map(example -> example.group(1)))
        .isNotEmpty()
        .allSatisfy(
            rules ->
                assertThat(RuleCompiler.compile(rules, "example", SALES, SCHEMA)).isNotEmpty());
  }

  @Test
  void listsEveryFunction() {
    assertThat(Functions.BY_NAME.keySet()).allMatch(name -> manual.contains("`" + name + "("));
  }

  @Test
  void listsEveryCodeOfARefusal() {
    assertThat(Diagnostic.Code.values()).allMatch(code -> manual.contains("`" + code + "`"));
  }
}
