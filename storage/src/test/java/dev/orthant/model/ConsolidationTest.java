package dev.orthant.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConsolidationTest {
  private final Random random = new Random(9);

  @Test
  void leavesShareAClassExactlyIfTheyWeighTheSameInEveryTarget() {
    for (int round = 0; round < 300; round++) {
      Dimension dimension = raggedDimension();
      ElementSet targets =
          ElementSet.of(random.ints(1 + random.nextInt(5), 0, dimension.size()).toArray());
      Map<Integer, Map<Integer, Double>> expected = new HashMap<>();
      for (int target : targets.toArray()) {
        followEveryPath(dimension.hierarchy(), target, target, 1, expected);
      }

      Consolidation consolidation = Consolidation.of(dimension, targets);

      Map<Integer, Map<Integer, Double>> links = new HashMap<>();
      consolidation.forEachLink(
          (representative, target, weight) ->
              links.computeIfAbsent(representative, unused -> new HashMap<>()).put(target, weight));
      assertThat(consolidation.leaves().size()).isEqualTo(expected.size());
      assertThat(links.values()).doesNotHaveDuplicates();
      expected.forEach(
          (leaf, weights) -> {
            Partition classes = consolidation.classes();
            assertThat(links.get(classes.representative(leaf))).isEqualTo(weights);
            assertThat(classes.representative(leaf)).isLessThanOrEqualTo(leaf);
            assertThat(classes.classSize(leaf))
                .isEqualTo(Collections.frequency(expected.values(), weights));
          });
    }
  }

  @Test
  void disjointPlainTotalsLeaveNothingToAdd() {
    Dimension d =
        Dimension.builder("Month")
            .total("Q1", "Jan", "Feb")
            .total("Q2", "Apr", "May")
            .total("Year", "Q1", "Q2")
            .child("Twice", "Q1", 2)
            .build();

    assertThat(of(d, "Q1", "Q2").classes().members())
        .containsExactly(ElementSet.of(0, 1), ElementSet.of(2, 3));
    assertThat(of(d, "Q1", "Q2").isOneClassEach()).isTrue();
    assertThat(of(d, "Q1", "Year").isOneClassEach()).isFalse();
    assertThat(of(d, "Twice").isOneClassEach()).isFalse();
  }

  private static Consolidation of(Dimension dimension, String... targets) {
    return Consolidation.of(
        dimension, ElementSet.of(Stream.of(targets).mapToInt(dimension::id).toArray()));
  }

  private static void followEveryPath(
      Hierarchy hierarchy,
      int target,
      int element,
      double weight,
      Map<Integer, Map<Integer, Double>> byLeaf) {
    if (hierarchy.childCount(element) == 0) {
      byLeaf
          .computeIfAbsent(element, unused -> new HashMap<>())
          .merge(target, Doubles.present(weight), Double::sum);
    }
    for (int n = 0; n < hierarchy.childCount(element); n++) {
      followEveryPath(
          hierarchy,
          target,
          hierarchy.child(element, n),
          weight * hierarchy.childWeight(element, n),
          byLeaf);
    }
  }

  private Dimension raggedDimension() {
    double[] weights = {1, 1, 1, 1, -1, 0.5, 0};
    DimensionBuilder builder = Dimension.builder("D");
    for (int parent = 0; parent < 16; parent++) {
      builder.element("e" + parent);
      for (int child = 0; parent >= 9 && child < parent; child++) {
        if (random.nextInt(3) == 0) {
          builder.child("e" + parent, "e" + child, weights[random.nextInt(weights.length)]);
        }
      }
    }
    return builder.build();
  }
}
