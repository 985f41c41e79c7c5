package dev.orthant.gpu;

import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.device.Gathered;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.storage.table.RowBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jocl.Pointer;

/** Where a job's kernels write, and how that is read back. */
abstract class Output {
  final OpenClAccelerator device;
  final Accelerator.Job job;
  final int lanes;

  /** Compiles and starts a kernel for an output. */
  interface Launcher {
    void launch(
        String source, long groups, int groupSize, List<Driver.Buffer> buffers, long... numbers)
        throws DeviceException;
  }

  private Output(OpenClAccelerator device, Accelerator.Job job) {
    this.device = device;
    this.job = job;
    this.lanes = job.lanes().outputCount();
  }

  static Output of(OpenClAccelerator device, Accelerator.Job job) throws DeviceException {
    return job.bySlot() ? new Summed(device, job) : new Listed(device, job);
  }

  abstract int maxLaunchRows();

  /** Returns the room that each of a scan's rows needs in the buffer. */
  int positionsPerRow(ScanKernel scan) throws DeviceException {
    return 1;
  }

  /** Returns the buffer for a launch over so many rows. */
  abstract Driver.Buffer before(int rows) throws DeviceException;

  /** Follows each launch. */
  void after(Driver.Buffer buffer, int rows) throws DeviceException {}

  /** Follows the last launch. */
  void close(Launcher launcher) throws DeviceException {}

  abstract Gathered read() throws DeviceException;

  /** One array of totals for all launches, as {@code summing.cl} has it. */
  private static final class Summed extends Output {
    private static final String ROUND = Kernels.resource("round.cl");
    private static final long TOTAL_BYTES = 32;
    private static final int ROUNDING_GROUP = 64;

    private final int slots;
    private final Driver.Buffer totals;
    private final Driver.Buffer rounded;

    Summed(OpenClAccelerator device, Accelerator.Job job) throws DeviceException {
      super(device, job);
      this.slots = (int) Sink.slots(job.lanes().sink().keys());
      long count = (long) slots * lanes;
      job.budget().require((double) Double.BYTES * count);
      this.totals = device.scratch(OpenClAccelerator.Use.OUTPUT).filledWith(0, TOTAL_BYTES * count);
      this.rounded = device.scratch(OpenClAccelerator.Use.ROUNDED).atLeast(Double.BYTES * count);
    }

    @Override
    int maxLaunchRows() {
      return device.tuning.launchRows();
    }

    @Override
    Driver.Buffer before(int rows) {
      return totals;
    }

    @Override
    void close(Launcher launcher) throws DeviceException {
      int groups = (slots + ROUNDING_GROUP - 1) / ROUNDING_GROUP;
      launcher.launch(ROUND, groups, ROUNDING_GROUP, List.of(totals, rounded), slots, lanes);
    }

    @Override
    Gathered read() throws DeviceException {
      List<double[]> sums = new ArrayList<>();
      long bytes = (long) Double.BYTES * slots;
      for (int lane = 0; lane < lanes; lane++) {
        sums.add(new double[slots]);
        device.driver.read(rounded, lane * bytes, Pointer.to(sums.get(lane)), bytes);
      }
      return new Gathered.Sums(sums);
    }
  }

  /** Room for a result from each row of a launch, as {@code listing.cl} has them. */
  private static final class Listed extends Output {
    private static final int MAX_WORDS = 1 << 24;

    private final int columns = 2 + lanes;
    private final List<RowBuffer> buffers = new ArrayList<>();
    private double bytes;

    Listed(OpenClAccelerator device, Accelerator.Job job) {
      super(device, job);
    }

    @Override
    int maxLaunchRows() {
      return Math.min(device.tuning.launchRows(), MAX_WORDS / columns);
    }

    @Override
    int positionsPerRow(ScanKernel scan) throws DeviceException {
      double fanOut = Math.max(1, scan.fanOut());
      if (scan.slices(1).stream().anyMatch(slice -> slice.rows() * fanOut * columns > MAX_WORDS)) {
        throw DeviceException.unsuited("a join makes too many rows to list");
      }
      return (int) fanOut;
    }

    @Override
    Driver.Buffer before(int rows) throws DeviceException {
      Driver.Buffer buffer =
          device
              .scratch(OpenClAccelerator.Use.OUTPUT)
              .atLeast(Long.BYTES * (1 + (long) columns * rows));
      device.driver.fill(buffer, 0, Long.BYTES);
      return buffer;
    }

    @Override
    void after(Driver.Buffer buffer, int rows) throws DeviceException {
      int[] written = {0};
      device.driver.read(buffer, 0, Pointer.to(written), Integer.BYTES);
      int count = written[0];
      if (count == 0) {
        return;
      }
      RowBuffer listed = new RowBuffer(Sink.layout(job.lanes().sink().keys()), lanes, count);
      listed.grow(count);
      long[] positions = new long[count];
      for (int column = 0; column < columns; column++) {
        Pointer target =
            column < 2
                ? Pointer.to(column == 0 ? positions : listed.words(0))
                : Pointer.to(listed.lane(column - 2));
        device.driver.read(
            buffer, Long.BYTES * (1 + (long) column * rows), target, (long) Long.BYTES * count);
      }
      // Work items finish in any order, but sums must be added in the same one each time.
      Arrays.setAll(positions, index -> positions[index] << Integer.SIZE | index);
      listed.reorder(
          Arrays.stream(positions).sorted().mapToInt(both -> (int) both).toArray(), count);
      buffers.add(listed);
      bytes += (double) listed.bytes();
      if (!job.budget().hasRoomFor(bytes)) {
        // The CPU combines rows as it goes, and so may need less.
        throw DeviceException.unsuited("its rows do not fit the memory limit");
      }
    }

    @Override
    Gathered read() {
      return new Gathered.Listed(buffers);
    }
  }
}
