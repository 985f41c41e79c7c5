package dev.orthant.gpu;

import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.device.Gathered;
import dev.orthant.storage.table.Segment;
import dev.orthant.storage.table.SegmentScan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import org.jocl.Pointer;

/**
 * One run of a job. A launch takes as many slices as the device can hold at once, so a resident
 * table is one launch and a larger one streams through.
 */
final class Execution {
  /** What the status word means, in the order of the enum in {@code totals.cl}. */
  private static final List<String> TROUBLES =
      List.of("", "the device met an error value", "a sum is out of the device's range");

  private final OpenClAccelerator device;
  private final Driver driver;
  private final Residents residents;
  private final Accelerator.Job job;
  private final IntArrayList slices = new IntArrayList();
  private int sliceCount;
  private int rows;
  private long scannedBytes;
  private int compilations;
  private long compileNanos;
  private long kernelNanos;

  Execution(OpenClAccelerator device, Accelerator.Job job) {
    this.device = device;
    this.driver = device.driver;
    this.residents = device.residents;
    this.job = job;
  }

  Accelerator.Outcome run(List<ScanKernel> scans, double share, Runnable meanwhile)
      throws DeviceException {
    long start = System.nanoTime();
    long bytesBefore = residents.uploadedBytes();
    long uploadBefore = residents.uploadNanos();
    Driver.Buffer status = device.scratch(OpenClAccelerator.Use.STATUS).filledWith(0, Long.BYTES);
    Output output = Output.of(device, job);
    long elsewhere;
    try {
      for (ScanKernel scan : scans) {
        scan(scan, scan.slices(share), output, status);
      }
      output.close(this::launch);
      long before = System.nanoTime();
      meanwhile.run();
      elsewhere = System.nanoTime() - before;
    } finally {
      kernelNanos += driver.await();
    }
    int[] trouble = {0};
    driver.read(status, 0, Pointer.to(trouble), Integer.BYTES);
    if (trouble[0] != 0) {
      throw DeviceException.unsuited(TROUBLES.get(trouble[0]));
    }
    Gathered gathered = output.read();
    device.count(0, 0, 0, scannedBytes, kernelNanos);
    long uploadNanos = residents.uploadNanos() - uploadBefore;
    long rest = System.nanoTime() - start - compileNanos - uploadNanos;
    return new Accelerator.Outcome(
        gathered,
        compilations,
        compileNanos,
        residents.uploadedBytes() - bytesBefore,
        uploadNanos,
        kernelNanos,
        Math.max(0, rest - Math.max(elsewhere, kernelNanos)));
  }

  private void scan(
      ScanKernel scan, List<SegmentScan.Slice> all, Output output, Driver.Buffer status)
      throws DeviceException {
    LongArrayList words = scan.parameters();
    Driver.Buffer parameters =
        device
            .scratch(OpenClAccelerator.Use.PARAMETERS)
            .holding(Pointer.to(words.elements()), (long) Long.BYTES * words.size());
    boolean isTransient = job.isTransient().test(scan.table());
    int positionsPerRow = output.positionsPerRow(scan);
    for (int next = 0; next < all.size(); ) {
      double made = 0;
      while (next < all.size()
          && Math.max(rows, made) < output.maxLaunchRows()
          && add(all.get(next), scan.columns(), isTransient)) {
        made += scan.rowsMadeOf(all.get(next));
        rows += all.get(next++).rows() * positionsPerRow;
      }
      if (sliceCount == 0) {
        throw new DeviceException(
            DeviceException.Kind.FAILED, "one segment does not fit the device's memory");
      }
      Driver.Buffer table =
          device
              .scratch(OpenClAccelerator.Use.SLICES)
              .holding(Pointer.to(slices.elements()), (long) Integer.BYTES * slices.size());
      Driver.Buffer written = output.before(rows);
      launch(
          scan.source(),
          sliceCount,
          device.tuning.groupSize(),
          List.of(residents.heap(), table, parameters, written, status),
          scan.columns().size(),
          rows,
          positionsPerRow,
          job.lanes().sink().adds() ? 1 : 0);
      residents.launched();
      output.after(written, rows);
      slices.clear();
      sliceCount = 0;
      rows = 0;
    }
  }

  /** Adds a slice, as {@code scan.cl} reads it, to the next launch, if its columns find room. */
  private boolean add(
      SegmentScan.Slice slice, List<ScannedRows.Column> columns, boolean isTransient)
      throws DeviceException {
    job.budget().check();
    Segment segment = slice.segment();
    int[] blocks = new int[columns.size()];
    long bytes = 0;
    for (int index = 0; index < columns.size(); index++) {
      Residents.Block block =
          residents.pin(columns.get(index).in(segment), segment.rows(), isTransient);
      if (block == null) {
        return false;
      }
      blocks[index] = (int) (block.start / ColumnImage.BLOCK_BYTES);
      bytes += block.bytes;
    }
    slices.addElements(slices.size(), new int[] {slice.from(), slice.to(), rows});
    slices.addElements(slices.size(), blocks);
    sliceCount++;

    scannedBytes += bytes * slice.rows() / segment.rows();
    return true;
  }

  private void launch(
      String source, long groups, int groupSize, List<Driver.Buffer> buffers, long... numbers)
      throws DeviceException {
    if (device.kernels.has(source)) {
      driver.launch(device.kernels.get(source), groups, groupSize, buffers, numbers);
      device.count(1, 0, 0, 0, 0);
      return;
    }
    long start = System.nanoTime();
    Driver.Kernel kernel = device.kernels.get(source);
    // Some drivers finish compiling a kernel when it first runs.
    long running =
        SignalGuard.during(
            () -> {
              driver.launch(kernel, groups, groupSize, buffers, numbers);
              return driver.await();
            });
    device.count(1, 0, 1, 0, 0);
    kernelNanos += running;
    compileNanos += System.nanoTime() - start - running;
    compilations++;
  }
}
