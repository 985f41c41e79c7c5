package dev.orthant;

import static dev.orthant.CellWrite.copy;
import static dev.orthant.SalesModel.assertRefused;
import static dev.orthant.SalesModel.cell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.model.OrthantException.Code;
import dev.orthant.rules.Value;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CopyTest extends SalesFixture {
  @Test
  void ruleResultsAreCopiedOnlyIfAsked() {
    CellWrite.Copy tax = copy(cell("World Q1 Tax"), cell("World Q1 Cost"));
    make(tax.withRuleResults());
    assertThat(stored(database))
        .containsExactly("France Jan: 100 25", "France Feb: 200 50", "Spain Jan: 20 5");

    make(tax.withRuleResults().like(10).roundedTo(0));
    assertThat(stored(database))
        .containsExactly("France Jan: 100 3", "France Feb: 200 6", "Spain Jan: 20 1");

    assertThat(make(tax).cells()).isEqualTo(3);
    assertThat(read("World Q1 Cost")).isEqualTo(Value.NULL);
  }

  @Test
  void whatCannotBeCopiedIsRefused() {
    write(sales -> sales.addRules("['Japan','Jan','Income'] = N: FACT(-1)"));
    List<String> target = cell("World Q1 Cost");

    assertNotMade(
        copy(cell("Europe Q1 Income"), target), Code.INVALID_WRITE, "share base elements");
    assertNotMade(copy(cell("World Q1 Note"), target), Code.INVALID_WRITE, "string cell");
    assertNotMade(
        copy(cell("World Q1 Tax"), target).like(1), Code.INVALID_WRITE, "no total to scale");
    assertNotMade(
        copy(cell("World Q1 Income"), target).withRuleResults(),
        Code.INVALID_WRITE,
        "Sales[Japan, Jan, Income] is not a number");
  }

  @Test
  void aRuleThatFillsAVastAreaIsNotCopied() {
    database.write(
        transaction -> {
          CubeWriter space =
              SalesModel.addSpace(transaction, 5, 1000).addRules("['D4':'e0'] = N: 1");
          assertRefused(
              () ->
                  space.write(
                      copy(cell("All All All All e0"), cell("All All All All e1"))
                          .withRuleResults()),
              Code.INVALID_WRITE,
              "would fill 1,000,000,000,000 base cells");
        });
  }

  @Test
  void aCopyEqualsAProportionalWriteForEachCombinationOfPairs() {
    Random random = new Random(8);
    for (int round = 0; round < 60; round++) {
      try (Database db = Orthant.inMemory(Settings.defaults().withSegmentRows(7))) {
        Dimension rows = twoHalves("Row", random);
        Dimension columns = twoHalves("Column", random);
        db.write(
            transaction -> {
              transaction.addDimension(rows);
              transaction.addDimension(columns);
              CubeWriter copied = transaction.addCube("Copied", "Row", "Column");
              CubeWriter paired = transaction.addCube("Paired", "Row", "Column");
              for (int count = random.nextInt(80); count > 0; count--) {
                List<String> cell = List.of(anyLeaf(random), anyLeaf(random));
                int value = random.nextInt(1, 50);
                Stream.of(copied, paired).forEach(cube -> cube.set(cell, value));
              }
              String column = random.nextBoolean() ? "a" : "b";
              copied.write(copy(cell("a a"), List.of("b", column)));
              for (List<String> row : pairs(rows, "a", "b")) {
                for (List<String> pair : pairs(columns, "a", column)) {
                  double value = transaction.read("Paired", row.get(0), pair.get(0)).encoded();
                  paired.set(List.of(row.get(1), pair.get(1)), value, Spread.PROPORTIONAL);
                }
              }
            });
        CellSet copied = db.query("Copied").rows("Row").columns("Column").includeEmpty().run();
        for (int row = 0; row < rows.size(); row++) {
          for (int column = 0; column < columns.size(); column++) {
            Value expected = db.read("Paired", copied.address(row, column));
            assertThat(copied.isNull(row, column)).isEqualTo(expected.isNull());
            assertThat(copied.number(row, column)).isCloseTo(expected.encoded(), within(1e-7));
          }
        }
      }
    }
  }

  /** Returns the roots a and b, each over two groups of its own five leaves, which may overlap. */
  private static Dimension twoHalves(String name, Random random) {
    DimensionBuilder builder = Dimension.builder(name);
    for (String half : List.of("a", "b")) {
      SalesModel.numbered(half, 5).forEach(builder::element);
      for (String group : SalesModel.numbered(half + "Group", 2)) {
        builder.child(half, group, 1);
        random
            .ints(0, 5)
            .distinct()
            .limit(random.nextInt(1, 4))
            .forEach(leaf -> builder.child(group, half + leaf, random.nextInt(1, 3)));
      }
    }
    return builder.build();
  }

  private static String anyLeaf(Random random) {
    return (random.nextBoolean() ? "a" : "b") + random.nextInt(5);
  }

  private static List<List<String>> pairs(Dimension dimension, String source, String target) {
    List<String> from = children(dimension, source);
    List<String> to = children(dimension, target);
    return from.isEmpty() || from.size() != to.size()
        ? List.of(List.of(source, target))
        : IntStream.range(0, from.size())
            .boxed()
            .flatMap(n -> pairs(dimension, from.get(n), to.get(n)).stream())
            .toList();
  }

  private static List<String> children(Dimension dimension, String parent) {
    return IntStream.of(Selection.children(dimension.name(), parent).resolve(dimension))
        .mapToObj(dimension::elementName)
        .toList();
  }
}
