package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.Coordinate;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.engine.pipeline.Source;
import dev.orthant.model.Area;
import dev.orthant.storage.column.DoubleColumn;
import dev.orthant.storage.column.ValueColumn;
import dev.orthant.storage.table.KeyLayout;
import dev.orthant.storage.table.RowBuffer;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lines up several sorted tables by key, a range of keys at a time, in temporary segments. */
final class Merge implements Morsels {
  private final List<Rows> inputs;
  private final int drivers;
  private final long axes;
  private final KeyLayout layout;
  private final Area everything;
  private final List<Filled> leaves = new ArrayList<>();
  private final List<RowReader> readers = new ArrayList<>();
  private final List<int[]> splitters = new ArrayList<>();

  Merge(Pipeline.Branch branch, Workspace workspace) {
    Source source = branch.source();
    this.inputs = Stream.concat(source.drivers().stream(), source.followers().stream()).toList();
    this.drivers = source.drivers().size();
    this.axes = inputs.get(0).axes();
    KeyPacker packer = new KeyPacker(Sink.Key.elements(axes, branch.area()));
    this.layout = packer.layout();
    this.everything = layout.domain().hull();

    List<Filled> read =
        branch.outputs().stream()
            .flatMap(output -> output.leaves(Filled.class).stream())
            .distinct()
            .toList();
    List<int[]> samples = new ArrayList<>();

    for (Rows input : inputs) {
      List<Filled> own = read.stream().filter(leaf -> leaf.rows().equals(input)).toList();
      RowReader reader =
          new RowReader(
              input, branch.area(), packer, own.stream().mapToInt(Filled::column).toArray());
      leaves.addAll(own);
      readers.add(reader);
      if (input.table().rows() > ROWS) {
        samples.addAll(reader.sampleAddresses(ROWS, workspace));
      }
    }
    samples.sort(Arrays::compare);
    for (int sample = 2; sample < samples.size(); sample += 2) {
      splitters.add(samples.get(sample));
    }
  }

  @Override
  public int count() {
    return splitters.size() + 1;
  }

  @Override
  public int rows(int morsel) {
    return splitters.isEmpty() ? 1 : 2 * ROWS;
  }

  @Override
  public List<Coordinate> keys() {
    return Arrays.stream(Axes.toArray(axes)).mapToObj(Coordinate::same).toList();
  }

  @Override
  public int columnOf(Filled leaf) {
    return leaves.indexOf(leaf);
  }

  @Override
  public void read(int morsel, Cursor cursor, Workspace workspace, Consumer<Cursor> consumer) {
    RowBuffer[] rows = new RowBuffer[inputs.size()];
    int[][] places = new int[inputs.size()][];
    for (int input = 0; input < rows.length; input++) {

      rows[input] =
          readers.get(input).read(boundary(input, morsel), boundary(input, morsel + 1), workspace);

      places[input] = new int[rows[input].size()];
    }
    RowBuffer keys = rows[0];
    Arrays.setAll(places[0], row -> row);
    for (int input = 1; input < drivers; input++) {
      keys = unite(keys, rows[input], places, input);
    }
    int size = keys.size();
    if (size == 0) {
      return;
    }
    for (int input = drivers; input < rows.length; input++) {
      match(keys, rows[input], places[input]);
    }
    List<ValueColumn> columns = new ArrayList<>();
    for (int input = 0; input < rows.length; input++) {
      for (int lane = 0; lane < rows[input].laneCount(); lane++) {
        columns.add(
            spread(
                rows[input], lane, places[input], size, Step.absent(leaves.get(columns.size()))));
      }
    }
    cursor.scan(
        new Segment(size, keys.keyColumns(0, size), columns), 0, size, everything, consumer);
  }

  private Table.Position boundary(int input, int morsel) {
    Rows rows = inputs.get(input);
    if (morsel == 0) {
      return new Table.Position(0, 0);
    }
    return morsel == count()
        ? rows.table().end()
        : rows.table().lowerBound(rows.keyOf(splitters.get(morsel - 1)));
  }

  /** Returns the keys of either buffer, and updates where the rows of each input so far stand. */
  private RowBuffer unite(RowBuffer left, RowBuffer right, int[][] places, int input) {
    int[] leftPlaces = new int[left.size()];
    int[] rightPlaces = places[input];
    int i = 0;
    int j = 0;
    int size = 0;
    // Which side is smaller is unpredictable, so the loop does not branch on it.
    for (; i < leftPlaces.length && j < rightPlaces.length; size++) {
      long order = left.compare(i, right, j);
      leftPlaces[i] = size;
      rightPlaces[j] = size;
      i += (int) ((order - 1) >>> 63);
      j += (int) (~order >>> 63);
    }
    while (i < leftPlaces.length) {
      leftPlaces[i++] = size++;
    }
    while (j < rightPlaces.length) {
      rightPlaces[j++] = size++;
    }
    RowBuffer united = new RowBuffer(layout, 0, size);
    united.grow(size);
    for (int word = 0; word < layout.wordCount(); word++) {
      scatter(left.words(word), leftPlaces, united.words(word));
      scatter(right.words(word), rightPlaces, united.words(word));
    }
    for (int earlier = 0; earlier < input; earlier++) {
      int[] moved = places[earlier];
      for (int row = 0; row < moved.length; row++) {
        moved[row] = leftPlaces[moved[row]];
      }
    }
    return united;
  }

  /** Finds each row of a follower among the keys, or places it just past them. */
  private static void match(RowBuffer keys, RowBuffer follower, int[] places) {
    int size = keys.size();
    int j = 0;
    for (int i = 0; i < size && j < places.length; ) {
      long order = keys.compare(i, follower, j);
      int differs = (int) ((order | -order) >> 63);
      places[j] = i ^ ((i ^ size) & differs);
      i += (int) ((order - 1) >>> 63);
      j += (int) (~order >>> 63);
    }
    Arrays.fill(places, j, places.length, size);
  }

  private static void scatter(long[] source, int[] places, long[] target) {
    for (int row = 0; row < places.length; row++) {
      target[places[row]] = source[row];
    }
  }

  private static ValueColumn spread(
      RowBuffer rows, int lane, int[] places, int size, double absent) {
    double[] source = rows.lane(lane);
    double[] values = new double[size + 1];
    Arrays.fill(values, absent);
    for (int row = 0; row < places.length; row++) {
      values[places[row]] = source[row];
    }
    @Nullable Object[] objects = null;
    if (rows.hasObjects(lane)) {
      objects = new Object[size + 1];
      for (int row = 0; row < places.length; row++) {
        objects[places[row]] = rows.object(lane, row);
      }
    }
    return new DoubleColumn(values, objects, 0, size);
  }
}
