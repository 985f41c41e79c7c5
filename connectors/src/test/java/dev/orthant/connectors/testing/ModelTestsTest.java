package dev.orthant.connectors.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orthant.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON is written here with ` for a double quote. */
class ModelTestsTest {
  @TempDir Path folder;

  @BeforeEach
  void writeModel() throws IOException {
    write(
        "model.json",
        """
        {`dimensions`: [{`name`: `D`, `elements`: [
           {`name`: `A`}, {`name`: `B`}, {`name`: `Sum`, `children`: [[`A`, 1], [`B`, 1]]},
           {`name`: `Note`, `type`: `string`}]}],
         `cubes`: [{`name`: `C`, `dimensions`: [`D`], `cells`: [[[`A`], 4], [[`Note`], `hi`]]}]}
        """);
  }

  @ParameterizedTest
  @CsvSource({
    "A, 7, set, 7",
    "A, 7, add, 11",
    "A, null, add, null",
    "Sum, 3, setBase, 6",
    "Sum, 3, addBase, 10",
    "Sum, 20, proportional, 20",
    "Sum, null, setBase, null"
  })
  void writesInEveryMode(String element, String value, String mode, String sum) throws IOException {
    assertThat(run(set(element, value, mode) + "}", read("Sum", "[[`sum`], " + sum + "]")))
        .isEmpty();
  }

  @Test
  void writesAndClearsText() throws IOException {
    assertThat(
            run(
                set("Note", "`new`", "set") + "}",
                read("Note", "[[`Note`], `new`]"),
                set("Note", "null", "set") + "}",
                read("Note", "")))
        .isEmpty();
  }

  @Test
  void acceptsAddedRulesAndExpectedRefusals() throws IOException {
    assertThat(
            run(
                set("Sum", "null", "set") + ", `expectRefused`: true}",
                "{`addRule`: {`cube`: `C`, `rule`: `['Nope'] = 1`}, `expectRefused`: true}",
                "{`addRule`: {`cube`: `C`, `rule`: `['B'] = ['B']`}}",
                read("B", "[[`B`], {`error`: true}]"),
                read("A", "[[`A`], 4.000000001]")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A    | [[`A`], 4.0001]               | C[A]: expected 4.0001, actual 4
          A    | ''                            | C[A]: expected null, actual 4
          A    | [[`A`], `4`]                  | C[A]: expected "4", actual 4
          A    | [[`A`], {`error`: true}]      | C[A]: expected an error, actual 4
          A    | [[`A`], {`zeroOrNull`: true}] | C[A]: expected 0 or null, actual 4
          B    | [[`B`], 0]                    | C[B]: expected 0, actual null
          B    | [[`A`], {`zeroOrNull`: true}] | C[A] is outside the area read
          Note | [[`Note`], `Hi`]              | C[Note]: expected "Hi", actual "hi"
          """)
  void showsStepCellExpectedAndActual(String element, String expect, String message)
      throws IOException {
    assertThat(run(read("B", ""), read(element, expect)))
        .containsExactly(folder.resolve("test.json") + ":3: step 2: " + message);
  }

  @Test
  void failsOnAWrongRefusalOrAcceptance() throws IOException {
    assertFails("step 1: was refused: ", set("Sum", "1", "set") + "}");
    assertFails(
        "step 1: was expected to be refused", set("A", "1", "set") + ", `expectRefused`: true}");
  }

  @Test
  void aMalformedStepIsNotAnExpectedRefusal() throws IOException {
    assertFails("\"mode\" must be one of", set("A", "1", "splash") + ", `expectRefused`: true}");
    assertFails("needs the key \"cube\"", "{`copy`: {}, `expectRefused`: true}");
    assertFails("needs the key \"expect\"", "{`read`: {`cube`: `C`, `area`: [`*`]}}");
  }

  @Test
  void nothingPassesByBeingEmpty() throws IOException {
    assertThatThrownBy(() -> ModelTests.find(folder)).hasMessageContaining("no JSON file");
    assertThat(ModelTests.run(folder.resolve("model.json"), Settings.defaults()).passed())
        .isFalse();
    assertFails("at least one step");
  }

  @Test
  void findsTestsAndBrokenFilesButNotPlainModels() throws IOException {
    Files.createDirectory(folder.resolve("more"));
    Path broken = write("a.json", "{`steps`: [");
    Path misspelled = write("b.json", "{`dimensions`: [], `stpes`: []}");
    Path nested = write("more/c.json", "{`model`: `..`, `steps`: []}");

    assertThat(ModelTests.find(folder)).containsExactly(broken, misspelled, nested);
  }

  private void assertFails(String message, String... steps) throws IOException {
    assertThat(run(steps)).singleElement().asString().contains(message);
  }

  /** Returns a write step without its closing brace. */
  private static String set(String element, String value, String mode) {
    return "{`write`: {`cube`: `C`, `cell`: [`%s`], `value`: %s, `mode`: `%s`}"
        .formatted(element, value, mode);
  }

  private static String read(String element, String expect) {
    return "{`read`: {`cube`: `C`, `area`: [[`%s`]]}, `expect`: [%s]}".formatted(element, expect);
  }

  private List<String> run(String... steps) throws IOException {
    Path test =
        write("test.json", "{`model`: `.`, `steps`: [\n" + String.join(",\n", steps) + "]}");
    return ModelTests.run(test, Settings.defaults()).failures();
  }

  private Path write(String name, String json) throws IOException {
    return Files.writeString(folder.resolve(name), json.replace('`', '"'));
  }
}
