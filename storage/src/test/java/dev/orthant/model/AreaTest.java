package dev.orthant.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AreaTest {
  private final Random random = new Random(8);

  @Test
  void combinesAsItsSetsOfCellsDo() {
    for (int round = 0; round < 1000; round++) {
      Area a = area();
      Area b = area();
      List<Integer> inB = cells(b);
      List<Integer> both = cells(a).stream().filter(inB::contains).toList();
      List<Integer> onlyA = cells(a).stream().filter(cell -> !inB.contains(cell)).toList();

      assertThat(a.cells()).isEqualTo(cells(a).size());
      assertThat(cells(a.intersect(b))).isEqualTo(both);
      assertThat(a.intersect(b).isEmpty()).isEqualTo(both.isEmpty());
      assertThat(a.intersects(b)).isEqualTo(!both.isEmpty());
      assertThat(b.containsAll(a)).isEqualTo(onlyA.isEmpty());
      assertThat(a.hull().containsAll(a)).isTrue();
      assertThat(a.minus(b)).hasSizeLessThanOrEqualTo(3).noneMatch(Area::isEmpty);
      assertThat(a.minus(b).stream().flatMap(part -> cells(part).stream()).sorted().toList())
          .isEqualTo(onlyA);
    }
  }

  @Test
  void countsCellsFarBeyondALong() {
    Area area = Area.of(20, axis -> ElementSet.range(0, 1 << 20)).with(1, ElementSet.of(4));

    assertThat(area.cells()).isEqualTo(0x1p380);
    assertThat(area.cells(0b111)).isEqualTo(0x1p40);
    assertThat(area.wideAxes()).isEqualTo(0xFFFFD);
  }

  @Test
  void isAValue() {
    Area area = Area.of(List.of(ElementSet.of(2), ElementSet.range(7, 8)));
    Area same = Area.ofCell(new int[] {2, 7});

    assertThat(area.with(0, ElementSet.of(3))).isNotEqualTo(same);
    assertThat(area).isEqualTo(same).hasSameHashCodeAs(same);
  }

  private Area area() {
    return Area.of(3, axis -> ElementSet.of(random.ints(1 + random.nextInt(8), 0, 4).toArray()));
  }

  /** Returns the numbers of the area's cells within a space of 4 by 4 by 4. */
  private static List<Integer> cells(Area area) {
    return IntStream.range(0, 64)
        .filter(cell -> area.contains(new int[] {cell / 16, cell / 4 % 4, cell % 4}))
        .boxed()
        .toList();
  }
}
