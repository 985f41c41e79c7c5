package dev.orthant.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortedRunsTest {
  private final Random random = new Random(4);

  @ParameterizedTest
  @CsvSource({"3, 40, 1", "3, 40, 3", "20, 1000000, 19", "20, 1000000, 20"})
  void rangesAreAStableSortThatKeepsEachPrefixTogether(int columns, int ids, int prefix) {
    KeyLayout layout = Keys.layout(columns, ids);
    List<int[]> keys = Keys.withTies(layout, 3000, random);
    SortedRuns ranges =
        SortedRuns.evenly(runs(layout, keys, 0, 0, 1, 900, 2950, 3000), 100, prefix);

    List<RowBuffer> merged = IntStream.range(0, ranges.ranges()).mapToObj(ranges::merge).toList();

    assertThat(merged).hasSizeGreaterThan(20);
    assertThat(merged.stream().map(Keys::indexes).flatMapToInt(Arrays::stream).toArray())
        .isEqualTo(Keys.stableOrder(keys));
    assertThat(merged.stream().flatMap(range -> prefixes(range, prefix))).doesNotHaveDuplicates();
  }

  @Test
  void aKeyThatEqualsASplitterBeginsTheNextRange() {
    KeyLayout layout = Keys.layout(2, 10);
    List<int[]> keys = List.of(new int[] {3, 0}, new int[] {2, 9}, new int[] {3, 1});
    SortedRuns ranges =
        new SortedRuns(runs(layout, keys, 0, 2, 3), List.of(new int[] {3}, new int[] {8, 8}));

    assertThat(ranges.ranges()).isEqualTo(3);
    assertThat(Keys.indexes(ranges.merge(0))).containsExactly(1);
    assertThat(Keys.indexes(ranges.merge(1))).containsExactly(0, 2);
    assertThat(Keys.indexes(ranges.merge(2))).isEmpty();
  }

  private static List<RowBuffer> runs(KeyLayout layout, List<int[]> keys, int... bounds) {
    List<RowBuffer> runs =
        IntStream.range(1, bounds.length)
            .mapToObj(run -> Keys.buffer(layout, keys, bounds[run - 1], bounds[run]))
            .toList();
    runs.forEach(RowBuffer::sort);
    return runs;
  }

  private static Stream<String> prefixes(RowBuffer rows, int length) {
    return IntStream.range(0, rows.size())
        .mapToObj(row -> Arrays.toString(Arrays.copyOf(rows.key(row), length)))
        .distinct();
  }
}
