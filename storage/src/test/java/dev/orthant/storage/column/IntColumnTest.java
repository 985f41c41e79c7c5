package dev.orthant.storage.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.ElementSet;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every encoding answers as the plain array that it was made from. */
class IntColumnTest {
  /** On both sides of a block of runs, a batch and a segment. */
  private static final int[] LENGTHS = {1, 2, 7, 255, 256, 257, 2047, 2048, 2049, 65_535, 65_536};

  private static final int MIN = 1000;

  private final Random random = new Random(1);

  enum Shape {
    CONSTANT(RunColumn.class, 0, 1),
    SHORT_RUNS(RunColumn.class, 500, 14),
    LONG_RUNS(RunColumn.class, 70_000, 600),
    BYTES(ByteColumn.class, 0xFF, 1),
    SHORTS(ShortColumn.class, 0xFFFF, 1),
    INTEGERS(IntegerColumn.class, 200_000, 1),
    BIT_FIELD(BitFieldColumn.class, 5000, 2);

    final Class<?> encoding;
    final int span;
    final int longestRun;

    Shape(Class<?> encoding, int span, int longestRun) {
      this.encoding = encoding;
      this.span = span;
      this.longestRun = longestRun;
    }
  }

  @ParameterizedTest
  @EnumSource
  void theDataPicksTheEncoding(Shape shape) {
    assertThat(encode(shape, values(shape, 65_536))).isInstanceOf(shape.encoding);
  }

  @ParameterizedTest
  @EnumSource
  void getsEveryRow(Shape shape) {
    for (int length : LENGTHS) {
      long[] values = values(shape, length);
      IntColumn column = encode(shape, values);
      assertThat(IntStream.range(0, length).mapToLong(column::get).toArray()).isEqualTo(values);
      assertThat(column.min()).isEqualTo(Arrays.stream(values).min().orElseThrow());
      assertThat(column.max()).isEqualTo(Arrays.stream(values).max().orElseThrow());
    }
  }

  @ParameterizedTest
  @EnumSource
  void readsBatchesOverWhatTheOutputHeld(Shape shape) {
    int[] ints = random.ints(Batch.SIZE).toArray();
    double[] doubles = random.doubles(Batch.SIZE).toArray();
    for (int length : LENGTHS) {
      long[] values = values(shape, length);
      IntColumn column = encode(shape, values);
      for (Batch batch : Batches.over(length, random)) {
        int[] expected = Arrays.stream(Batches.rows(batch)).map(row -> (int) values[row]).toArray();
        column.read(batch, ints);
        column.read(batch, doubles);
        assertThat(Arrays.copyOf(ints, batch.count())).isEqualTo(expected);
        assertThat(Arrays.copyOf(doubles, batch.count()))
            .isEqualTo(Arrays.stream(expected).asDoubleStream().toArray());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void addsMappedValuesToTheBatchsSlotsOnly(Shape shape) {
    int first = MIN - 3;
    int[] table = random.ints(shape.span + 4, 0, 100).toArray();
    for (int length : LENGTHS) {
      long[] values = values(shape, length);
      IntColumn column = encode(shape, values);
      for (Batch batch : Batches.over(length, random)) {
        int[] slots = random.ints(Batch.SIZE, 0, 7).toArray();
        int[] expected = slots.clone();
        for (int i = 0; i < batch.count(); i++) {
          expected[i] += 7 * table[(int) values[batch.row(i)] - first];
        }
        column.addMapped(batch, table, first, 7, slots);
        assertThat(slots).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void keepsTheRowsWhoseValueIsWanted(Shape shape) {
    for (int length : LENGTHS) {
      long[] values = values(shape, length);
      IntColumn column = encode(shape, values);
      int[] present = random.ints(40, 0, length).map(row -> (int) values[row]).toArray();
      for (ElementSet wanted :
          List.of(
              ElementSet.EMPTY,
              ElementSet.range(0, MIN),
              ElementSet.range(0, MIN + shape.span + 1),
              ElementSet.range(MIN + shape.span / 3, MIN + shape.span / 2 + 1),
              ElementSet.of(present[0]),
              ElementSet.of(present),
              ElementSet.of(random.ints(3000, MIN - 9, MIN + shape.span + 9).toArray()))) {
        for (Batch batch : Batches.over(length, random)) {
          int[] expected =
              Arrays.stream(Batches.rows(batch))
                  .filter(row -> wanted.contains((int) values[row]))
                  .toArray();
          column.keep(batch, wanted);
          assertThat(Batches.rows(batch)).isEqualTo(expected);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void searchesAnAscendingStretchBetweenUnsortedRows(Shape shape) {
    for (int length : LENGTHS) {
      long[] values = values(shape, length);
      int from = random.nextInt(length);
      int to =
          random.nextBoolean() ? length : from + 1 + random.nextInt(Math.min(900, length - from));
      Arrays.sort(values, from, to);
      IntColumn column = encode(shape, values);
      long some = values[random.nextInt(from, to)];
      for (long value :
          new long[] {0, values[from], some - 1, some, some + 1, values[to - 1], 1L << 40}) {
        long first = from + Arrays.stream(values, from, to).filter(v -> v < value).count();
        long end = from + Arrays.stream(values, from, to).filter(v -> v <= value).count();
        assertThat(column.lowerBound(from, to, value)).isEqualTo(first);
        assertThat(column.rowsOf(from, to, value)).isEqualTo(first << 32 | end);
        assertThat(column.lowerBound(to, to, value)).isEqualTo(to);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0xFF, 0x100, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000L, Long.MAX_VALUE, -1})
  void holdsSpansOnBothSidesOfEachWidth(long unsignedSpan) {
    long min = Long.MIN_VALUE;
    for (int run : new int[] {1, 50}) {
      long[] values =
          LongStream.range(0, 200).map(row -> min + row / run % 2 * unsignedSpan).toArray();
      IntColumn column = IntColumn.encode(values, values.length);
      assertThat(IntStream.range(0, 200).mapToLong(column::get).toArray()).isEqualTo(values);
    }
  }

  private long[] values(Shape shape, int length) {
    long[] values = new long[length];
    for (int row = 0; row < length; ) {
      int end = Math.min(length, row + 1 + random.nextInt(shape.longestRun));
      Arrays.fill(values, row, end, MIN + random.nextInt(shape.span + 1));
      row = end;
    }
    return values;
  }

  /** Surrounds the values with noise, which the column must not see. */
  private IntColumn encode(Shape shape, long[] values) {
    if (shape != Shape.BIT_FIELD) {
      return IntColumn.encode(Arrays.copyOf(values, values.length + 3), values.length);
    }
    int start = 5;
    int shift = 37;
    long mask = (1 << 20) - 1;
    long[] words = random.longs(start + values.length).toArray();
    for (int row = 0; row < values.length; row++) {
      words[start + row] = (words[start + row] & ~(mask << shift)) | (values[row] << shift);
    }
    return new BitFieldColumn(
        words,
        start,
        shift,
        mask,
        Arrays.stream(values).min().orElseThrow(),
        Arrays.stream(values).max().orElseThrow());
  }
}
