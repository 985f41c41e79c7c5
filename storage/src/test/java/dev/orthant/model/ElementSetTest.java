package dev.orthant.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ranges and bitmaps both behave as a sorted set of integers. */
class ElementSetTest {
  private final Random random = new Random(7);

  /** The second base straddles two of a bitmap's containers. */
  @ParameterizedTest
  @ValueSource(ints = {0, 65_530})
  void combinesAsSetsDo(int base) {
    for (int round = 0; round < 3000; round++) {
      NavigableSet<Integer> a = ids(base);
      NavigableSet<Integer> b = ids(base);
      Set<Integer> both = new TreeSet<>(a);
      both.retainAll(b);
      Set<Integer> onlyA = new TreeSet<>(a);
      onlyA.removeAll(b);

      assertHolds(of(a).intersect(of(b)), both);
      assertHolds(of(a).minus(of(b)), onlyA);
      assertThat(of(a).intersects(of(b))).as("%s meets %s", a, b).isEqualTo(!both.isEmpty());
      assertThat(of(a).containsAll(of(b))).as("%s holds %s", a, b).isEqualTo(a.containsAll(b));
      assertThat(of(a).equals(of(b))).isEqualTo(a.equals(b));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 65_530})
  void answersForIdsRanksAndIntervals(int base) {
    for (int round = 0; round < 3000; round++) {
      NavigableSet<Integer> ids = ids(base);
      ElementSet set = of(ids);
      int min = base + random.nextInt(14);
      int max = min + random.nextInt(6);
      int inside = ids.subSet(min, true, max, true).size();

      assertThat(set.contains(min)).isEqualTo(ids.contains(min));
      assertThat(set.intersects(min, max))
          .as("%s meets %d..%d", ids, min, max)
          .isEqualTo(inside > 0);
      assertThat(set.containsAll(min, max))
          .as("%s holds %d..%d", ids, min, max)
          .isEqualTo(inside == max - min + 1);
      for (int id : ids) {
        assertThat(set.rank(id)).isEqualTo(ids.headSet(id).size());
        assertThat(set.get(set.rank(id))).isEqualTo(id);
      }
    }
  }

  @Test
  void aRangeIsARangeHoweverItIsGiven() {
    assertThat(ElementSet.of(5, 3, 4, 3)).isEqualTo(ElementSet.range(3, 6));
    assertThat(ElementSet.of(3, 4, 9).minus(ElementSet.of(9)).isRange()).isTrue();
    assertThat(ElementSet.range(7, 2)).isEqualTo(ElementSet.of()).isEqualTo(ElementSet.EMPTY);
  }

  @Test
  void ranksMarkTheGaps() {
    assertThat(ElementSet.of(10, 12, 15).ranks()).containsExactly(0, -1, 1, -1, -1, 2);
  }

  private static void assertHolds(ElementSet set, Set<Integer> ids) {
    assertThat(Arrays.stream(set.toArray()).boxed().toList()).isEqualTo(List.copyOf(ids));
    assertThat(set).isEqualTo(of(ids)).hasSameHashCodeAs(of(ids));
  }

  /** Returns up to three runs, or some scattered ids. */
  private NavigableSet<Integer> ids(int base) {
    NavigableSet<Integer> ids = new TreeSet<>();
    int longest = random.nextBoolean() ? 1 : 9;
    for (int runs = random.nextInt(longest == 1 ? 8 : 4); runs > 0; runs--) {
      int first = base + random.nextInt(14);
      IntStream.rangeClosed(first, first + random.nextInt(longest)).forEach(ids::add);
    }
    return ids;
  }

  private static ElementSet of(Set<Integer> ids) {
    return ElementSet.of(ids.stream().mapToInt(Integer::intValue).toArray());
  }
}
