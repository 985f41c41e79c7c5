package dev.orthant.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.column.IntColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Searches and scans of compressed segments agree with a look at every row. */
class TableTest {
  /** Gives long runs, short runs and bytes, in that order. */
  private static final int[] IDS = {5, 12, 60, 30};

  private final Random random = new Random(5);

  private final List<int[]> keys = sortedKeys();

  @ParameterizedTest
  @ValueSource(ints = {3, 100, 5000, 65_536})
  void findsKeysAndTheGapsBetweenThem(int segmentRows) {
    Table table = table(segmentRows);
    List<int[]> probes =
        new ArrayList<>(List.of(new int[IDS.length], IDS, keys.get(0), keys.get(keys.size() - 1)));
    Stream.generate(this::key).limit(2000).forEach(probes::add);
    for (int[] key : probes) {
      int found = Collections.binarySearch(keys, key, Arrays::compare);
      Table.Position position = table.lowerBound(key);
      assertThat(table.find(key, 0)).isEqualTo(found < 0 ? null : Double.valueOf(found));
      assertThat(position.segment() * segmentRows + position.row())
          .isEqualTo(found < 0 ? -1 - found : found);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 100, 5000, 65_536})
  void scansTheRowsWithinAFilterBetweenTwoKeys(int segmentRows) {
    Table table = table(segmentRows);
    for (int round = 0; round < 120; round++) {
      Area filter = Area.of(IDS.length, column -> wanted(IDS[column]));
      int[] from = random.nextBoolean() ? new int[IDS.length] : key();
      int[] to = random.nextBoolean() ? IDS : key();
      double[] expected =
          IntStream.range(0, keys.size())
              .filter(row -> filter.contains(keys.get(row)))
              .filter(row -> Arrays.compare(from, keys.get(row)) <= 0)
              .filter(row -> Arrays.compare(keys.get(row), to) < 0)
              .asDoubleStream()
              .toArray();

      List<SegmentScan.Slice> slices =
          SegmentScan.slices(table, table.lowerBound(from), table.lowerBound(to), filter, 3000);

      assertThat(scan(slices, filter)).as("rows in %s", filter).isEqualTo(expected);
      assertThat(slices).allMatch(slice -> slice.rows() > 0 && slice.rows() <= 3000);
      if (expected.length > 0) {
        assertThat(table.mayIntersect(filter)).isTrue();
        assertThat(table.estimateRows(filter)).isPositive();
      }
    }
  }

  @Test
  void aFilterOnTheFirstKeySkipsAllOtherRows() {
    Table table = table(100);
    Area filter =
        Area.of(IDS.length, column -> ElementSet.range(0, IDS[column])).with(0, ElementSet.of(2));

    List<SegmentScan.Slice> slices =
        SegmentScan.slices(table, new Table.Position(0, 0), table.end(), filter, 100);

    assertThat(slices.stream().mapToLong(SegmentScan.Slice::rows).sum())
        .isEqualTo(keys.stream().filter(filter::contains).count());
  }

  @Test
  void anEmptyTableHasNothingToFind() {
    Table table = new Table(1, 1, List.of());
    int[] key = {0};

    assertThat(table.find(key, 0)).isNull();
    assertThat(table.lowerBound(key)).isEqualTo(table.end());
    assertThat(SegmentScan.slices(table, table.lowerBound(key), table.end(), Area.ofCell(key), 9))
        .isEmpty();
  }

  private static double[] scan(List<SegmentScan.Slice> slices, Area filter) {
    DoubleStream.Builder found = DoubleStream.builder();
    Batch batch = new Batch();
    double[] values = new double[Batch.SIZE];
    for (SegmentScan.Slice slice : slices) {
      SegmentScan scan = new SegmentScan(slice.segment(), slice.from(), slice.to(), filter);
      while (scan.next(batch)) {
        slice.segment().value(0).read(batch, values);
        Arrays.stream(values, 0, batch.count()).forEach(found);
      }
    }
    return found.build().toArray();
  }

  private ElementSet wanted(int ids) {
    int some = random.nextInt(ids);
    return switch (random.nextInt(5)) {
      case 0 -> ElementSet.of(some);
      case 1 -> ElementSet.range(some, random.nextInt(some, ids) + 1);
      case 2 -> ElementSet.of(random.ints(1 + some, 0, ids).toArray());
      default -> ElementSet.range(0, ids);
    };
  }

  private int[] key() {
    return Arrays.stream(IDS).map(random::nextInt).toArray();
  }

  private List<int[]> sortedKeys() {
    Set<int[]> distinct = new TreeSet<>(Arrays::compare);
    Stream.generate(this::key).limit(30_000).forEach(distinct::add);
    return List.copyOf(distinct);
  }

  /** Returns the keys in segments, each with its row number as its value. */
  private Table table(int segmentRows) {
    List<Segment> segments = new ArrayList<>();
    for (int from = 0; from < keys.size(); from += segmentRows) {
      List<int[]> rows = keys.subList(from, Math.min(keys.size(), from + segmentRows));
      int count = rows.size();
      List<IntColumn> columns =
          IntStream.range(0, IDS.length)
              .mapToObj(column -> rows.stream().mapToLong(key -> key[column]).toArray())
              .map(ids -> IntColumn.encode(ids, count))
              .toList();
      double[] numbers = IntStream.range(from, from + count).asDoubleStream().toArray();
      segments.add(new Segment(count, columns, List.of(Decimals.encode(numbers, count))));
    }
    return new Table(IDS.length, 1, segments);
  }
}
