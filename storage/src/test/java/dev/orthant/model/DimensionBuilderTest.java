package dev.orthant.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.orthant.model.OrthantException.Code;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DimensionBuilderTest {
  private final DimensionBuilder builder = Dimension.builder("D");

  @Test
  void declaredElementsComeFirstAndLeavesGetTheLowIds() {
    Dimension d =
        builder
            .child("Top", "Linked", 1)
            .stringElement("Note")
            .element("Top")
            .total("Q1", "Jan", "Feb")
            .build();

    assertThat(names(d, IntStream.range(0, d.size()).map(d::at)))
        .containsExactly("Note", "Top", "Jan", "Feb", "Q1", "Linked");
    assertThat(d.leaves()).isEqualTo(ElementSet.range(0, 3));
    assertThat(d.position(d.id("Linked"))).isEqualTo(5);
    assertThat(List.of(d.at(-1), d.at(6), d.at(1L << 32))).containsOnly(-1);
    assertThat(Stream.of("Note", "Top", "Jan").map(name -> d.type(d.id(name))))
        .containsExactly(ElementType.STRING, ElementType.CONSOLIDATED, ElementType.NUMERIC);
  }

  @Test
  void namesIgnoreCaseAndKeepTheirDeclaredSpelling() {
    Dimension d =
        builder
            .child("ALL", "STRASSE", 1)
            .element("Straße")
            .element("strasse")
            .element("All")
            .build();

    assertThat(d.elementNames()).containsExactly("Straße", "All");
    assertThat(d.find("sTRASSE")).isEqualTo(d.find("Straße")).isZero();
    assertThat(d.find("Strasse ")).isEqualTo(-1);
  }

  @Test
  void parentsAreInDimensionOrderAndChildrenAsListed() {
    Dimension d =
        builder
            .element("First")
            .element("Second")
            .element("A")
            .element("B")
            .child("Second", "B", 1)
            .child("Second", "A", 2)
            .child("First", "A", 3)
            .child("Top", "Second", 1)
            .build();
    Hierarchy hierarchy = d.hierarchy();
    int a = d.id("A");

    assertThat(names(d, IntStream.of(0, 1).map(n -> hierarchy.parent(a, n))))
        .containsExactly("First", "Second");
    assertThat(hierarchy.weightInParent(a, 0)).isEqualTo(3);
    assertThat(hierarchy.indent(a)).isEqualTo(2);
    assertThat(hierarchy.topLevel()).isEqualTo(2);
    assertThat(names(d, hierarchy.roots().intStream())).containsExactly("First", "Top");
    assertThat(names(d, Arrays.stream(hierarchy.descendants(d.id("Top")))))
        .containsExactly("Top", "Second", "B", "A");
  }

  @Test
  void weightsMultiplyAlongAPathAndAddUpAcrossPaths() {
    Dimension d =
        builder
            .child("Top", "Mid", 2)
            .child("Mid", "A", 3)
            .child("Top", "A", 0.5)
            .child("Mid", "B", 1)
            .child("Top", "B", -2)
            .build();
    Hierarchy.Leaves leaves = d.hierarchy().leaves(d.id("Top"));

    assertThat(names(d, IntStream.range(0, leaves.size()).map(leaves::id)))
        .containsExactly("A", "B");
    assertThat(List.of(leaves.weight(0), leaves.weight(1))).containsExactly(6.5, 0.0);
  }

  @Test
  @Timeout(60)
  void aDeepLadderOfDiamondsIsWalkedOncePerLink() {
    int depth = 20_000;
    for (int level = 0; level < depth; level++) {
      builder.child("n" + level, "n" + (level + 1), 0.5);
      builder.child("n" + level, "side" + level, 0.5).child("side" + level, "n" + (level + 1), 1);
    }
    Dimension d = builder.build();

    assertThat(d.hierarchy().topLevel()).isEqualTo(2 * depth);
    assertThat(d.hierarchy().leaves(d.id("n0")).weight(0)).isEqualTo(1);
  }

  @Test
  void aCycleIsNamedWithoutWhatLeadsIntoIt() {
    builder
        .child("A", "B", 1)
        .child("B", "C", 1)
        .child("C", "Leaf", 1)
        .child("C", "A", 1)
        .child("Top", "A", 1);
    assertBadLink(3, "'A' cannot be a child of 'C': that closes the cycle A > B > C > A");
  }

  @Test
  void anElementCannotBeItsOwnChild() {
    builder.child("A", "a", 1);
    assertBadLink(0, "that closes the cycle a > a");
  }

  @Test
  void aLinkCannotBeRepeated() {
    builder.total("Q1", "Jan", "Feb", "JAN");
    assertBadLink(2, "'Jan' cannot be a child of 'Q1': it is that already");
  }

  @Test
  void aStringElementCannotBeAddedUp() {
    builder.total("All", "Units", "Note").stringElement("Note");
    assertBadLink(1, "'Note' is a string element, and text cannot be added up");
  }

  @Test
  void attributesBelongToElementsAndEmptyTextUnsetsThem() {
    Dimension d =
        builder
            .total("All", "A", "B")
            .attribute("All", "Size", 3)
            .attribute("A", "Colour", "red")
            .attribute("B", "colour", "blue")
            .attribute("B", "COLOUR", "")
            .build();

    assertThat(d.attributes()).extracting(Attribute::name).containsExactly("Size", "Colour");
    assertThat(d.attributes()).extracting(Attribute::isText).containsExactly(false, true);
    assertThat(d.attributes().get(0).value(d.id("All"))).isEqualTo(3.0);
    assertThat(d.attributes().get(1).value(d.id("A"))).isEqualTo("red");
    assertThat(d.attributes().get(1).value(d.id("B"))).isNull();
  }

  @Test
  void badInputIsRefused() {
    assertInvalid(() -> Dimension.builder(" "), "a dimension needs a name");
    assertInvalid(builder::build, "dimension D has no elements");
    assertInvalid(() -> builder.element(""), "has no name");
    assertInvalid(() -> builder.child("A", "B", Double.NaN), "the weight of 'B' in 'A' is NaN");
    assertInvalid(
        () -> builder.attribute("A", "Size", 1).attribute("B", "Size", "big"),
        "mixes text and numbers, at 'B'");
  }

  private void assertBadLink(int link, String ending) {
    assertThatExceptionOfType(InvalidLinkException.class)
        .isThrownBy(builder::build)
        .withMessageEndingWith(ending)
        .extracting(InvalidLinkException::link)
        .isEqualTo(link);
  }

  private static void assertInvalid(ThrowingCallable call, String message) {
    assertThatExceptionOfType(OrthantException.class)
        .isThrownBy(call)
        .withMessageContaining(message)
        .extracting(OrthantException::code)
        .isEqualTo(Code.INVALID_MODEL);
  }

  private static List<String> names(Dimension dimension, IntStream ids) {
    return ids.mapToObj(dimension::elementName).toList();
  }
}
