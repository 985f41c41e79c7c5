package dev.orthant.gpu;

import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.device.Gathered;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.storage.table.RowBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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

  /** A key and lanes for each row of a launch, as {@code listing.cl} has them. */
  private static final class Listed extends Output {
    private static final long NO_KEY = -1;
    private static final int MAX_WORDS = 1 << 21;

    private final List<RowBuffer> buffers = new ArrayList<>();
    private double bytes;

    Listed(OpenClAccelerator device, Accelerator.Job job) {
      super(device, job);
    }

    @Override
    int maxLaunchRows() {
      return Math.min(device.tuning.launchRows(), MAX_WORDS / (1 + lanes));
    }

    @Override
    int positionsPerRow(ScanKernel scan) throws DeviceException {
      double fanOut = Math.max(1, scan.fanOut());
      if (scan.slices(1).stream()
          .anyMatch(slice -> slice.rows() * fanOut * (1 + lanes) > MAX_WORDS)) {
        throw DeviceException.unsuited("a join makes too many rows to list");
      }
      return (int) fanOut;
    }

    @Override
    Driver.Buffer before(int rows) throws DeviceException {
      long column = (long) Long.BYTES * rows;
      Driver.Buffer buffer =
          device.scratch(OpenClAccelerator.Use.OUTPUT).atLeast(column * (1 + lanes));
      device.driver.fill(buffer, NO_KEY, column);
      return buffer;
    }

    @Override
    void after(Driver.Buffer buffer, int rows) throws DeviceException {
      RowBuffer listed = new RowBuffer(Sink.layout(job.lanes().sink().keys()), lanes, rows);
      listed.grow(rows);
      long column = (long) Long.BYTES * rows;
      long[] keys = listed.words(0);
      device.driver.read(buffer, 0, Pointer.to(keys), column);
      for (int lane = 0; lane < lanes; lane++) {
        device.driver.read(buffer, (lane + 1) * column, Pointer.to(listed.lane(lane)), column);
      }
      int[] written = IntStream.range(0, rows).filter(row -> keys[row] != NO_KEY).toArray();
      listed.reorder(written, written.length);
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
