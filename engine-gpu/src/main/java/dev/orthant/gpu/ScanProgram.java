package dev.orthant.gpu;

import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.limits.Budget;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The steps that take a row to its key and outputs. Each step's result is the register of its own
 * index. Constants and tables are parameters, so one program serves every pipeline of its shape.
 */
final class ScanProgram {
  static final int OPERANDS = 3;

  /** Compiling more than this would take longer than any query. */
  private static final int MAX_STEPS = 2_000;

  private static final int MAX_WORDS = 1 << 28;

  /** An opcode, the registers that it reads, and its immediates. */
  record Step(Opcode opcode, IntList registers, IntList immediates) {
    /** A step that lacks an operand has its last one again. */
    static int operand(IntList operands, int index) {
      return operands.isEmpty() ? 0 : operands.getInt(Math.min(index, operands.size() - 1));
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private final IntList results = new IntArrayList();

  /** The first is kept for the program itself, should it be read as data. */
  private final LongArrayList parameters = LongArrayList.of(0);

  private final Map<Integer, Supplier<long[]>> tables = new LinkedHashMap<>();

  private double expectedWords;

  /** Adds a step, and returns its register. */
  int add(Opcode opcode, IntList registers, int... immediates) {
    steps.add(new Step(opcode, registers, IntList.of(immediates)));
    return steps.size() - 1;
  }

  int whole(long value) {
    return add(Opcode.PARAMETER, IntList.of(), parameter(value));
  }

  int number(double value) {
    return whole(Double.doubleToRawLongBits(value));
  }

  int parameter(long word) {
    parameters.add(word);
    return parameters.size() - 1;
  }

  /** Returns a parameter for a table, which is made only when the kernel is about to run. */
  int table(Supplier<long[]> table) {
    tables.put(parameters.size(), table);
    return parameter(0);
  }

  /** Counts the size of a table that may be large. */
  void expectWords(double words) {
    expectedWords += words;
  }

  /** Laying the tables out and joining them takes about three times their size. */
  void checkRoomIn(Budget budget) throws DeviceException {
    if (expectedWords > MAX_WORDS || !budget.hasRoomFor(3 * Long.BYTES * expectedWords)) {
      throw DeviceException.unsuited("its lookups are too large to lay out");
    }
  }

  /** Ends the program. */
  void finish(int key, IntList outputs) throws DeviceException {
    checkLength();
    results.add(key);
    results.addAll(outputs);
  }

  void checkLength() throws DeviceException {
    if (steps.size() > MAX_STEPS) {
      throw DeviceException.unsuited("the formula is too long for a kernel");
    }
  }

  List<Step> steps() {
    return steps;
  }

  /** Returns the registers of the key, and then of the outputs. */
  IntList results() {
    return results;
  }

  int parameterCount() {
    return parameters.size();
  }

  /** Returns the parameters, in which a table stands as its position, and then the tables. */
  LongArrayList words(long[] bytecode) {
    LongArrayList words = new LongArrayList(parameters);
    words.set(0, words.size());
    words.addElements(words.size(), bytecode);
    tables.forEach(
        (index, table) -> {
          words.set((int) index, words.size());
          words.addElements(words.size(), table.get());
        });
    return words;
  }
}
