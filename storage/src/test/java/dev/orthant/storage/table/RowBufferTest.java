package dev.orthant.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowBufferTest {
  private final Random random = new Random(3);

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1",
    "3, 5, 1",
    "3, 2097152, 1",
    "4, 65536, 2",
    "20, 1000000, 7",
    "5, 2147483647, 3"
  })
  void sortsStablyHoweverManyWordsAKeyTakes(int columns, int ids, int words) {
    KeyLayout layout = Keys.layout(columns, ids);
    assertThat(layout.wordCount()).isEqualTo(words);
    for (int size : new int[] {0, 1, 2, 64, 65, 127, 128, 2048, 20_000}) {
      List<int[]> keys = Keys.withTies(layout, size, random);
      RowBuffer buffer = Keys.buffer(layout, keys, 0, size);

      buffer.sort();

      int[] order = Keys.stableOrder(keys);
      assertThat(Keys.indexes(buffer)).isEqualTo(order);
      assertThat(IntStream.range(0, size).flatMap(row -> Arrays.stream(buffer.key(row))).toArray())
          .isEqualTo(
              Arrays.stream(order).flatMap(index -> Arrays.stream(keys.get(index))).toArray());
    }
  }

  @Test
  void radixSortSkipsConstantBitsAndLeavesTheKeysAlone() {
    long[] word = random.longs(5000).map(bits -> bits & 0x4000_0100_0000_0801L).toArray();
    long[] before = word.clone();

    int[] order = RadixSort.order(new long[][] {word}, 4000);

    assertThat(Arrays.stream(order).boxed().toList())
        .isEqualTo(
            IntStream.range(0, 4000)
                .boxed()
                .sorted(Comparator.comparingLong(row -> word[row]))
                .toList());
    assertThat(word).isEqualTo(before);
  }

  @Test
  void textFollowsItsRow() {
    RowBuffer buffer =
        Keys.buffer(Keys.layout(1, 9), List.of(new int[] {7}, new int[] {2}, new int[] {5}), 0, 3);
    buffer.setObject(0, 0, "seven");
    buffer.sort();
    RowBuffer copy = new RowBuffer(buffer.layout(), 1, 0);
    copy.append(buffer, 1, 3);

    assertThat(copy.object(0, 0)).isNull();
    assertThat(copy.object(0, 1)).isEqualTo("seven");
  }

  @Test
  void aReusedRowRemembersNeitherItsKeyNorItsText() {
    KeyLayout layout = Keys.layout(2, 9);
    RowBuffer buffer = Keys.buffer(layout, List.of(new int[] {7, 7}), 0, 1);
    buffer.setObject(0, 0, "old");

    buffer.clear();
    buffer.setKey(buffer.grow(1), 1, 8);

    assertThat(buffer.key(0)).containsExactly(0, 8);
    assertThat(buffer.object(0, 0)).isNull();
  }

  @Test
  void comparesKeysAcrossWords() {
    KeyLayout layout = Keys.layout(20, 1_000_000);
    List<int[]> keys = Keys.withTies(layout, 80, random);
    RowBuffer buffer = Keys.buffer(layout, keys, 0, keys.size());
    for (int a = 0; a < keys.size(); a++) {
      for (int b = 0; b < keys.size(); b++) {
        assertThat(Long.signum(buffer.compare(a, buffer, b)))
            .isEqualTo(Integer.signum(Arrays.compare(keys.get(a), keys.get(b))));
        assertThat(buffer.differOnlyInLastColumn(a, b))
            .isEqualTo(Arrays.equals(keys.get(a), 0, 19, keys.get(b), 0, 19));
      }
    }
  }

  @Test
  void aTableViewSpansSegments() {
    List<int[]> keys =
        IntStream.range(0, 70_000).mapToObj(n -> new int[] {n / 300, n % 300}).toList();
    Table table = Keys.buffer(Keys.layout(2, 300), keys, 0, keys.size()).toTable();

    assertThat(table.segments()).extracting(Segment::rows).containsExactly(65_536, 4464);
    for (int row : new int[] {0, 65_535, 65_536, 69_999}) {
      assertThat(table.find(keys.get(row), 0)).isEqualTo((double) row);
    }
  }
}
