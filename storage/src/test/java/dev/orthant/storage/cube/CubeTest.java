package dev.orthant.storage.cube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.orthant.model.Area;
import dev.orthant.model.Dimension;
import dev.orthant.model.DimensionBuilder;
import dev.orthant.model.ElementSet;
import dev.orthant.model.OrthantException;
import dev.orthant.model.Schema;
import dev.orthant.storage.table.Parallel;
import dev.orthant.storage.table.Segment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CubeTest {
  private static final Parallel BACKWARDS =
      (count, task) -> IntStream.range(0, count).forEach(index -> task.accept(count - 1 - index));

  private final Random random = new Random(6);

  @ParameterizedTest
  @CsvSource({"2, 1", "2, 3", "3, 32", "2, 33", "7, 33", "65536, 3"})
  void followsAMapThroughSetsAddsAndLoads(int segmentRows, int measures) {
    Cube cube = cube(segmentRows, 5, 6, measures);
    assertThat(cube.numbers().hasMeasureColumns()).isEqualTo(measures <= 32);
    Map<List<Integer>, Double> expected = new HashMap<>();
    for (int round = 0; round < 50; round++) {
      Cube before = cube;
      Map<List<Integer>, Double> expectedBefore = new HashMap<>(expected);
      List<CellChanges> changes = new ArrayList<>();
      Map<List<Integer>, Double> loaded = new HashMap<>();
      boolean loading = random.nextInt(4) == 0;
      for (int part = 0; part < 3; part++) {
        CellChanges some = new CellChanges(cube);
        changes.add(some);
        for (int count = random.nextInt(20); count > 0; count--) {
          int[] address = address(cube);
          double value = random.nextInt(3) == 0 ? 0 : random.nextInt(-4, 5) / 4.0;
          if (loading) {
            some.load(address, value, count);
            loaded.merge(list(address), value, Double::sum);
          } else if (random.nextBoolean()) {
            some.set(address, value);
            expected.put(list(address), value);
          } else {
            some.add(address, value);
            expected.merge(list(address), value, Double::sum);
          }
        }
      }
      expected.putAll(loaded);
      expected.values().removeIf(value -> value == 0);

      cube = cube.with(changes, CellChanges.DuplicatePolicy.SUM, BACKWARDS);

      assertThat(cells(cube)).isEqualTo(expected);
      assertThat(cells(before)).isEqualTo(expectedBefore);
      assertThat(applyDifference(before, expectedBefore, cube)).isEqualTo(expected);
      assertThat(applyDifference(cube, expected, before)).isEqualTo(expectedBefore);
      assertThat(segments(cube)).allMatch(segment -> segment.rows() <= segmentRows);
      for (int probe = 0; probe < 20; probe++) {
        int[] address = address(cube);
        assertThat(cube.get(address)).isEqualTo(expected.get(list(address)));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 3", "5, 33", "300, 3", "65536, 2"})
  void anyTwoVersionsDifferRightlyWhicheverDeltasWereMerged(int segmentRows, int measures) {
    List<Cube> versions = new ArrayList<>(List.of(cube(segmentRows, 9, 70, measures)));
    List<Map<List<Integer>, Double>> models = new ArrayList<>(List.of(Map.of()));
    for (int round = 0; round < 120; round++) {
      int parent = Math.max(0, versions.size() - 1 - random.nextInt(4) / 3);
      Cube before = versions.get(parent);
      Map<List<Integer>, Double> model = new HashMap<>(models.get(parent));
      Cube after = random.nextInt(8) == 0 ? doubleOrClear(before, model) : scatter(before, model);
      versions.add(after);
      models.add(model);
      if (random.nextInt(4) == 0) {
        assertThat(cells(after)).isEqualTo(model);
      }
      for (int other : new int[] {parent, random.nextInt(versions.size())}) {
        assertThat(applyDifference(versions.get(other), models.get(other), after)).isEqualTo(model);
        assertThat(applyDifference(after, model, versions.get(other))).isEqualTo(models.get(other));
      }
      for (int probe = 0; probe < 20; probe++) {
        int[] address = address(after);
        assertThat(after.get(address)).isEqualTo(model.get(list(address)));
      }
    }
  }

  private Cube scatter(Cube cube, Map<List<Integer>, Double> model) {
    return change(
        cube,
        changes -> {
          for (int count = random.nextInt(10) == 0 ? 700 : 3; count > 0; count--) {
            int[] address = address(cube);
            double value = random.nextInt(-1, 2);
            if (random.nextBoolean()) {
              changes.set(address, value);
              model.put(list(address), value);
            } else {
              changes.add(address, value);
              model.merge(list(address), value, Double::sum);
            }
          }
          model.values().removeIf(value -> value == 0);
        });
  }

  private Cube doubleOrClear(Cube cube, Map<List<Integer>, Double> model) {
    int[] cell = address(cube);
    int axis = random.nextInt(cell.length);
    int factor = 2 * random.nextInt(2);
    Area slice = cube.schema().base().with(axis, ElementSet.of(cell[axis]));
    CellSelection filled = CellSelection.filled(cube, slice, BACKWARDS);
    double[] values = filled.values();
    model.replaceAll((address, value) -> address.get(axis) == cell[axis] ? factor * value : value);
    model.values().removeIf(value -> value == 0);
    return filled.with(n -> factor * values[n]);
  }

  @Test
  void aMergeIsRememberedAndSharesTheColumnsThatDidNotChange() {
    Cube before =
        change(
            cube(8, 2, 2),
            changes -> {
              changes.set(new int[] {1, 0}, 1);
              changes.set(new int[] {1, 1}, 1);
            });

    Cube after = change(before, changes -> changes.set(new int[] {1, 1}, 2));

    Segment old = segments(before).get(0);
    Segment merged = segments(after).get(0);
    assertThat(segments(after)).containsExactly(merged);
    assertThat(merged.key(0)).isSameAs(old.key(0));
    assertThat(merged.value(0)).isSameAs(old.value(0));
    assertThat(merged.value(1).get(0)).isEqualTo(2);
    assertThat(before.bytesNotIn(after)).isZero();
    assertThat(after.bytesNotIn(before)).isGreaterThan(merged.value(1).bytes());
  }

  @Test
  void aWriteSharesEverySegmentThatItDoesNotTouch() {
    Cube before =
        change(
            cube(4, 100),
            changes -> IntStream.range(0, 100).forEach(id -> changes.set(new int[] {id}, 1)));

    Cube after = change(before, changes -> changes.set(new int[] {50}, 2));

    assertThat(segments(after)).hasSameSizeAs(segments(before)).hasSizeGreaterThanOrEqualTo(25);
    assertThat(segments(after))
        .filteredOn(segment -> !segments(before).contains(segment))
        .hasSize(1);
    assertThat(after.texts()).isSameAs(before.texts());
  }

  @Test
  void clearingEveryCellLeavesNoSegment() {
    Cube cube = cube(2, 9, 2);
    for (double value : new double[] {1, 0}) {
      cube =
          change(
              cube,
              changes ->
                  IntStream.range(0, 9).forEach(id -> changes.set(new int[] {id, 1}, value)));
      assertThat(cube.numbers().table().rows()).isEqualTo(value == 0 ? 0 : 9);
    }
    assertThat(segments(cube)).isEmpty();
  }

  @Test
  void theLastWriteWinsAcrossSortedRuns() {
    Cube cube =
        change(
            cube(4, 2),
            changes ->
                IntStream.rangeClosed(1, 140_000).forEach(n -> changes.set(new int[] {n % 2}, n)));

    assertThat(cells(cube)).isEqualTo(Map.of(List.of(0), 140_000.0, List.of(1), 139_999.0));
  }

  @Test
  void textIsReplacedAndClearedBesideTheNumbers() {
    Cube cube = cube(2, 9, 1);
    Map<Integer, String> expected = new HashMap<>();
    Map<Integer, Object> replayed = new HashMap<>();
    int note = cube.schema().dimension(1).id("Note");
    for (int round = 0; round < 100; round++) {
      int id = random.nextInt(9);
      String text = "x".repeat(random.nextInt(3));
      expected.put(id, text.isEmpty() ? null : text);
      Cube before = cube;
      cube = change(cube, changes -> changes.set(new int[] {id, note}, text));
      cube.forEachDifference(before, (address, old, value) -> replayed.put(address[0], value));
      assertThat(replayed.get(id)).isEqualTo(expected.get(id));
      if (round % 7 == 0) {
        assertThat(cube.texts().table().rows())
            .isEqualTo(expected.values().stream().filter(Objects::nonNull).count());
      }
      for (int other = 0; other < 9; other++) {
        assertThat(cube.get(new int[] {other, note})).isEqualTo(expected.get(other));
      }
    }
    assertThat(cells(cube)).isEmpty();
  }

  @Test
  void aSumThatOverflowsIsRefused() {
    Cube cube = change(cube(2, 3), changes -> changes.set(new int[] {1}, Double.MAX_VALUE));

    assertThatExceptionOfType(OrthantException.class)
        .isThrownBy(() -> change(cube, changes -> changes.add(new int[] {1}, Double.MAX_VALUE)))
        .withMessage("the value of Cube[e1] would be too large for a number");
  }

  @Test
  void aCubeThatStoresZerosTellsThemFromEmptyCells() {
    int[] cell = {1};
    Cube zero = change(cube(2, 3).withStoresZeros(true), changes -> changes.set(cell, -0.0));

    assertThat(zero.get(cell)).isEqualTo(0.0);
    assertThat(change(zero, changes -> changes.clear(cell)).get(cell)).isNull();
  }

  private static Map<List<Integer>, Double> applyDifference(
      Cube from, Map<List<Integer>, Double> cellsOfFrom, Cube to) {
    Map<List<Integer>, Double> cells = new HashMap<>(cellsOfFrom);
    to.forEachDifference(
        from,
        (address, oldValue, newValue) -> {
          assertThat(oldValue).isEqualTo(cells.get(list(address))).isNotEqualTo(newValue);
          cells.compute(list(address), (unused, old) -> (Double) newValue);
        });
    return cells;
  }

  /** Returns an empty cube whose dimensions have so many leaves, and a string element. */
  private static Cube cube(int segmentRows, int... leaves) {
    Schema schema = Schema.EMPTY;
    for (int axis = 0; axis < leaves.length; axis++) {
      DimensionBuilder builder = Dimension.builder("D" + axis).stringElement("Note");
      IntStream.range(0, leaves[axis]).forEach(leaf -> builder.element("e" + leaf));
      schema = schema.withDimension(builder.build());
    }
    List<String> names = schema.dimensions().stream().map(Dimension::name).toList();
    return Cube.create(schema.withCube("Cube", names).cube("Cube"), segmentRows);
  }

  private static Cube change(Cube cube, Consumer<CellChanges> writes) {
    CellChanges changes = new CellChanges(cube);
    writes.accept(changes);
    return cube.with(List.of(changes), CellChanges.DuplicatePolicy.SUM, BACKWARDS);
  }

  private int[] address(Cube cube) {
    return cube.schema().dimensions().stream()
        .mapToInt(dimension -> random.nextInt(dimension.leaves().size()))
        .toArray();
  }

  private static Map<List<Integer>, Double> cells(Cube cube) {
    Map<List<Integer>, Double> cells = new HashMap<>();
    cube.numbers()
        .forEach(
            cube.schema().base(),
            (address, value) -> cells.merge(list(address), value, Double::sum));
    return cells;
  }

  private static List<Segment> segments(Cube cube) {
    return cube.numbers().table().segments();
  }

  private static List<Integer> list(int[] address) {
    return Arrays.stream(address).boxed().toList();
  }
}
