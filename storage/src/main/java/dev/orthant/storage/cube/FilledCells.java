package dev.orthant.storage.cube;

import dev.orthant.model.Area;
import dev.orthant.model.Doubles;
import dev.orthant.storage.table.Parallel;
import dev.orthant.storage.table.Segment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Stored numbers by their positions in segments, so that a write replaces only value columns. */
final class FilledCells implements CellSelection {
  private final Cube cube;
  private final Area area;
  private final CellCodec codec;
  private final Parallel parallel;
  private final List<Stretch> stretches;

  /** The number of each stretch's first cell, and then the number of cells. */
  private final int[] starts;

  /** The selected cells of the segment at {@code index}. */
  @SuppressWarnings("ArrayRecordComponent") // never compared or changed
  private record Stretch(int index, Segment segment, int[] positions) {}

  private FilledCells(Cube cube, Area area, List<Stretch> stretches, Parallel parallel) {
    this.cube = cube;
    this.area = area;
    this.codec = cube.numbers().codec();
    this.parallel = parallel;
    this.stretches = stretches.stream().filter(stretch -> stretch.positions.length > 0).toList();
    this.starts = new int[this.stretches.size() + 1];
    for (int n = 0; n < this.stretches.size(); n++) {
      starts[n + 1] = Math.addExact(starts[n], this.stretches.get(n).positions.length);
    }
  }

  static FilledCells of(Cube cube, Area area, Parallel parallel) {
    CellTable numbers = cube.numbers();
    List<Segment> segments = numbers.table().segments();
    Area filter = numbers.keyFilter(area);
    int[] near =
        IntStream.range(0, area.isEmpty() ? 0 : segments.size())
            .filter(index -> segments.get(index).mayIntersect(filter))
            .toArray();
    List<Stretch> stretches =
        parallel.map(
            near.length,
            n -> {
              Segment segment = segments.get(near[n]);
              return new Stretch(near[n], segment, numbers.codec().positions(segment, area));
            });
    return new FilledCells(cube, area, stretches, parallel);
  }

  @Override
  public Area area() {
    return area;
  }

  @Override
  public int size() {
    return starts[stretches.size()];
  }

  @Override
  public CellSelection inside(List<Area> areas) {
    return filter(areas, true);
  }

  @Override
  public CellSelection outside(List<Area> areas) {
    return areas.isEmpty() ? this : filter(areas, false);
  }

  private FilledCells filter(List<Area> areas, boolean inside) {
    List<Stretch> kept =
        parallel.map(
            stretches.size(),
            n -> {
              Stretch stretch = stretches.get(n);
              BitSet within = new BitSet();
              for (Area other : areas) {
                Arrays.stream(codec.positions(stretch.segment, other)).forEach(within::set);
              }
              return new Stretch(
                  stretch.index,
                  stretch.segment,
                  Arrays.stream(stretch.positions)
                      .filter(at -> within.get(at) == inside)
                      .toArray());
            });
    return new FilledCells(cube, area, kept, parallel);
  }

  @Override
  public double[] values() {
    return read(segment -> new OpenSegment(codec, segment)::get);
  }

  @Override
  public double[] weights(double[][] ofElements) {
    return read(
        segment ->
            position -> {
              double weight = 1;
              for (int axis = 0; axis < ofElements.length; axis++) {
                weight *= ofElements[axis][codec.elementAt(segment, position, axis)];
              }
              return weight;
            });
  }

  private double[] read(Function<Segment, IntToDoubleFunction> readerOfPositions) {
    double[] column = new double[size()];
    parallel.forEach(
        stretches.size(),
        n -> {
          Stretch stretch = stretches.get(n);
          IntToDoubleFunction reader = readerOfPositions.apply(stretch.segment);
          for (int i = 0; i < stretch.positions.length; i++) {
            column[starts[n] + i] = reader.applyAsDouble(stretch.positions[i]);
          }
        });
    return column;
  }

  @Override
  public Cube with(IntToDoubleFunction valueOfCell) {
    if (stretches.isEmpty()) {
      return cube;
    }
    List<List<Segment>> patched =
        parallel.map(
            stretches.size(),
            n -> {
              Stretch stretch = stretches.get(n);
              OpenSegment open = new OpenSegment(codec, stretch.segment);
              for (int i = 0; i < stretch.positions.length; i++) {
                open.set(stretch.positions[i], asStored(valueOfCell.applyAsDouble(starts[n] + i)));
              }
              return open.close();
            });
    int[] indexes = stretches.stream().mapToInt(Stretch::index).toArray();
    return cube.withNumbers(cube.numbers().replacing(indexes, patched));
  }

  private double asStored(double value) {
    return value == 0 && !cube.storesZeros() ? Doubles.NULL : value;
  }
}
