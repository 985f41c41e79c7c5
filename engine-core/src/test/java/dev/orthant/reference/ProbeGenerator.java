package dev.orthant.reference;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.ElementType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Generates the queries and reads of a model, most of them on its last cube, which has rules. */
final class ProbeGenerator {
  private static final int REPORTS = 4;

  private final Dice dice;
  private final List<CubeSchema> cubes;

  ProbeGenerator(Dice dice, Model model) {
    this.dice = dice;
    this.cubes = model.cubes();
  }

  List<Probe> generate() {
    List<Probe> probes = new ArrayList<>();
    probes.add(new Reads(false, dice.some(Cell.allOf(cube()), 4)));
    List<Cell> scattered = Cell.allOf(cube());
    probes.add(new Reads(true, dice.repeat(1, 30, () -> dice.pick(scattered))));
    for (int report = 0; report < REPORTS; report++) {
      Layout layout = layout(cube(), /* totalsOnly= */ report % 2 == 0);
      probes.add(new Report(layout, filter(layout)));
    }
    return dice.shuffled(probes);
  }

  private CubeSchema cube() {
    return dice.chance(0.8) ? cubes.get(cubes.size() - 1) : dice.pick(cubes);
  }

  /** Totals only, which lets sums be pushed down, still shows the measures that rules calculate. */
  private Layout layout(CubeSchema cube, boolean totalsOnly) {
    List<Layout.Elements> where = new ArrayList<>();
    List<Layout.Elements> rows = new ArrayList<>();
    List<Layout.Elements> columns = new ArrayList<>();
    for (Dimension dimension : dice.shuffled(cube.dimensions())) {
      boolean measure = dimension.name().startsWith(ModelGenerator.MEASURES);
      List<String> names = elements(dimension, totalsOnly && !measure && dice.chance(0.85));
      if (!measure
          && dimension.hierarchy().roots().size() == 1
          && dice.chance(totalsOnly ? 0.4 : 0.1)) {
        continue;
      }
      if (dice.chance(0.2)) {
        where.add(new Layout.Elements(dimension, dice.some(names, dice.oneOf(1, 1, 1, 3))));
      } else {
        List<String> shown = dice.chance(0.6) ? names : dice.some(names, names.size());
        (dice.chance(0.55) ? rows : columns).add(new Layout.Elements(dimension, shown));
      }
    }
    return new Layout(cube, where, rows, columns);
  }

  private static List<String> elements(Dimension dimension, boolean totalsOnly) {
    boolean leavesToo = !totalsOnly || dimension.consolidated().isEmpty();
    return IntStream.range(0, dimension.size())
        .map(dimension::at)
        .filter(id -> leavesToo || dimension.type(id) == ElementType.CONSOLIDATED)
        .mapToObj(dimension::elementName)
        .toList();
  }

  private RowFilter filter(Layout layout) {
    boolean includeEmpty = dice.chance(0.25);
    if (layout.rowLevels().isEmpty() || dice.chance(0.65)) {
      return RowFilter.plain(includeEmpty);
    }
    boolean paged = dice.chance(0.4);
    return new RowFilter(
        includeEmpty,
        dice.chance(0.3) ? List.of() : dice.pick(layout.columnTuples()),
        dice.chance(0.4) ? dice.oneOf(-1.0, 0.0, 2.0, 7.5) : RowFilter.NO_TEST,
        dice.oneOf(
            RowFilter.Ranking.NONE,
            RowFilter.Ranking.NONE,
            RowFilter.Ranking.TOP,
            RowFilter.Ranking.BOTTOM),
        dice.between(1, 8),
        paged ? dice.between(0, 4) : 0,
        paged ? dice.between(1, 6) : RowFilter.NO_LIMIT);
  }
}
