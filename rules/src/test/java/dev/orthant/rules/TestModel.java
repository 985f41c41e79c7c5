package dev.orthant.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.Schema;
import dev.orthant.rules.compile.RuleCompiler;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The small database that the tests compile their rules for. */
public final class TestModel {
  public static final Schema SCHEMA =
      Schema.EMPTY
          .withDimension(
              Dimension.builder("Region")
                  .total("World", "North", "South")
                  .element("O'Hare")
                  .build())
          .withDimension(
              Dimension.builder("Month")
                  .total("Q1", "Jan", "Feb", "Mar")
                  .attribute("Jan", "Days", 31)
                  .build())
          .withDimension(
              Dimension.builder("Measure")
                  .element("Units")
                  .element("Price")
                  .element("Revenue")
                  .element("Cost")
                  .element("Margin")
                  .element("Stock")
                  .stringElement("Note")
                  .build())
          .withDimension(Dimension.of("Kind", "Tax", "Fee"))
          .withDimension(Dimension.of("From", "X", "Y", "Z"))
          .withDimension(Dimension.of("To", "X", "Y", "W"))
          .withDimension(items())
          .withCube("Sales", List.of("Region", "Month", "Measure"))
          .withCube("Rates", List.of("Kind", "Month"))
          .withCube("Moves", List.of("From", "To", "Kind"));

  public static final CubeSchema SALES = SCHEMA.cube("Sales");

  /** What a query tells its operations. */
  public record FixedContext(Schema schema, double now, long seed) implements Operation.Context {}

  public static final Operation.Context CONTEXT = new FixedContext(SCHEMA, 1_700_000_000, 42);

  private TestModel() {}

  public static Rule rule(String text) {
    return RuleCompiler.compileOne(text, "sales.rules", SALES, SCHEMA);
  }

  public static Expression expression(String text) {
    return rule("[] = " + text).body();
  }

  /** Returns the text of a file that lies beside a test class. */
  public static String resource(Class<?> test, String name) {
    try (InputStream in = test.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A ragged hierarchy with a shared child, whose links are not listed in dimension order. */
  private static Dimension items() {
    return Dimension.builder("Item")
        .element("Top")
        .element("A")
        .element("B")
        .element("C")
        .element("Left")
        .element("Right")
        .stringElement("Memo")
        .child("Right", "C", 1)
        .child("Right", "B", -0.5)
        .child("Left", "B", 1)
        .child("Left", "A", 2)
        .child("Top", "Left", 1)
        .child("Top", "Right", 1)
        .build();
  }
}
