package dev.orthant.gpu;

import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Sink;
import dev.orthant.model.Area;
import dev.orthant.storage.table.SegmentScan;
import dev.orthant.storage.table.Table;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;

/**
 * The kernel that takes one table's rows through a branch of a pipeline, with what it runs on.
 *
 * <p>A large scan gets a fused kernel of its own. Compiling takes as long as scanning millions of
 * rows, so a small one goes to a general kernel, which reads the same steps as data.
 */
final class ScanKernel {
  /** A work item keeps two registers for each lane. */
  private static final int MAX_LANES = 48;

  /** One work item makes all the repeats of its rows, and cannot be cancelled meanwhile. */
  private static final int MAX_FAN_OUT = 1 << 12;

  private final Pipeline.Branch branch;
  private final double usualFanOut;
  private final Rows driver;
  private final List<SegmentScan.Slice> slices;
  private final ScanProgram program = new ScanProgram();
  private final ScannedRows scanned;
  private final List<JoinTable> joins = new ArrayList<>();
  private final long[] bytecode;
  private final String source;

  private ScanKernel(Accelerator.Job job, Pipeline.Branch branch, int driverIndex, Tuning tuning)
      throws DeviceException {
    this.branch = branch;
    this.driver = branch.source().driversOrSingleRow().get(driverIndex);
    this.usualFanOut = Math.max(1, branch.source().fanOut(branch.area()));
    if (usualFanOut > MAX_FAN_OUT) {
      throw DeviceException.unsuited("a join repeats each row too often");
    }
    this.slices = slicesBefore(driver.table().end());
    this.scanned = new ScannedRows(driver, branch.area(), program);
    writeProgram(job, branch.source().driversOrSingleRow().subList(0, driverIndex));
    double rows = slices.stream().mapToDouble(this::rowsMadeOf).sum();
    Optional<long[]> asData = rows < tuning.fusedRows() ? Bytecode.of(program) : Optional.empty();
    this.bytecode = asData.orElse(new long[0]);
    this.source =
        asData.isPresent()
            ? KernelSource.general(branch.outputs().size(), job.bySlot())
            : KernelSource.fused(program, job.bySlot());
  }

  /**
   * Returns a kernel for each driver of each branch. A merge becomes one scan after another, which
   * looks the other tables up and skips the cells that an earlier one has visited.
   */
  static List<ScanKernel> of(Accelerator.Job job, Tuning tuning) throws DeviceException {
    Pipeline pipeline = job.lanes();
    if (pipeline.outputCount() == 0 || pipeline.outputCount() > MAX_LANES) {
      throw DeviceException.unsuited("a kernel has 1 to " + MAX_LANES + " outputs");
    }
    if (!job.bySlot() && Sink.layout(pipeline.sink().keys()).wordCount() > 1) {
      throw DeviceException.unsuited("the result's keys do not fit 64 bits");
    }
    List<ScanKernel> kernels = new ArrayList<>();
    for (Pipeline.Branch branch : pipeline.branches()) {
      for (int index = 0; index < branch.source().driversOrSingleRow().size(); index++) {
        job.budget().check();
        kernels.add(new ScanKernel(job, branch, index, tuning));
      }
    }
    kernels.removeIf(kernel -> kernel.slices.isEmpty());
    return kernels;
  }

  String source() {
    return source;
  }

  Table table() {
    return driver.table();
  }

  List<ScannedRows.Column> columns() {
    return scanned.columns();
  }

  /** Returns the slices of the first part of the scan. */
  List<SegmentScan.Slice> slices(double share) {
    return share == 1 ? slices : slicesBefore(branch.cut(share));
  }

  /** Guesses how many rows the joins make of a slice. */
  double rowsMadeOf(SegmentScan.Slice slice) {
    return usualFanOut * slice.rows();
  }

  /** Returns the kernel's parameters. This lays out its tables. */
  LongArrayList parameters() {
    return program.words(bytecode);
  }

  /** Returns the most rows that the joins make of one. This lays them out. */
  double fanOut() {
    return joins.stream().mapToDouble(JoinTable::fanOut).reduce(1, (a, b) -> a * b);
  }

  private void writeProgram(Accelerator.Job job, List<Rows> visited) throws DeviceException {
    Area area = branch.area();
    Sink sink = job.lanes().sink();
    double rows = driver.estimate(area);
    IntSupplier key =
        scanned.filter(
            testedColumns(), job.bySlot() ? Term.ofSlot(sink.keys()) : Term.ofPacked(sink.keys()));
    Formulas formulas = new Formulas(driver, area, rows, job.budget(), scanned, program);
    for (Rows earlier : visited) {
      formulas.skipCellsOf(earlier);
    }
    long known = driver.axes();
    for (Rows join : branch.source().joins()) {
      JoinTable table = new JoinTable(join, known, area, rows, job.budget());
      program.expectWords(table.words());
      joins.add(table);
      scanned.join(table, join.axes() & ~known);
      known |= join.axes();
    }
    IntList outputs = new IntArrayList();
    for (Expr output : branch.outputs()) {
      outputs.add(formulas.output(output, sink.adds()));
    }
    program.finish(key.getAsInt(), outputs);
    program.checkRoomIn(job.budget());
  }

  private List<SegmentScan.Slice> slicesBefore(Table.Position end) {
    return SegmentScan.slices(
        driver.table(),
        new Table.Position(0, 0),
        end,
        driver.filter(branch.area()),
        (int) (Tuning.SLICE_ROWS / usualFanOut));
  }

  /** Returns the key columns that cutting the slices has not settled. */
  private BitSet testedColumns() {
    Area filter = driver.filter(branch.area());
    BitSet tested = new BitSet();
    slices.stream()
        .map(SegmentScan.Slice::segment)
        .distinct()
        .forEach(
            segment ->
                new SegmentScan(segment, 0, segment.rows(), filter)
                    .forEachTestedColumn(tested::set));
    return tested;
  }
}
