package dev.orthant.gpu;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A program as data for {@code general.cl}, which has few registers and so reuses them. */
final class Bytecode {
  static final int REGISTERS = 96;

  private static final long END = -1;
  private static final Map<Opcode, Integer> NUMBERS =
      IntStream.range(0, Opcode.ALL.size())
          .boxed()
          .collect(Collectors.toMap(Opcode.ALL::get, n -> n));

  private Bytecode() {}

  /** Returns nothing if the program needs too many registers. */
  static Optional<long[]> of(ScanProgram program) {
    List<ScanProgram.Step> steps = program.steps();
    int[] lastUse = lastUses(program);
    int[] assigned = new int[steps.size()];
    BitSet taken = new BitSet();
    LongArrayList code = new LongArrayList();
    for (int index = 0; index < steps.size(); index++) {
      ScanProgram.Step step = steps.get(index);
      assigned[index] = taken.nextClearBit(0);
      if (assigned[index] == REGISTERS) {
        return Optional.empty();
      }
      taken.set(assigned[index]);
      code.add((long) requireNonNull(NUMBERS.get(step.opcode())));
      code.add(assigned[index]);
      for (int operand = 0; operand < ScanProgram.OPERANDS; operand++) {
        code.add(assigned[ScanProgram.Step.operand(step.registers(), operand)]);
      }
      for (int operand = 0; operand < ScanProgram.OPERANDS; operand++) {
        code.add(ScanProgram.Step.operand(step.immediates(), operand));
      }
      for (int read : step.registers().toIntArray()) {
        taken.set(assigned[read], lastUse[read] > index);
      }
    }
    code.add(END);
    code.size(code.size() + 1 + 2 * ScanProgram.OPERANDS);
    code.addElements(
        0, program.results().intStream().mapToLong(result -> assigned[result]).toArray());
    return Optional.of(code.toLongArray());
  }

  private static int[] lastUses(ScanProgram program) {
    List<ScanProgram.Step> steps = program.steps();
    int[] lastUse = new int[steps.size()];
    int lastJoin = -1;
    for (int index = 0; index < steps.size(); index++) {
      for (int read : steps.get(index).registers().toIntArray()) {
        lastUse[read] = index;
      }
      lastJoin = steps.get(index).opcode().equals(Opcode.JOIN) ? index : lastJoin;
    }
    // The steps after a join run again, and read what came before.
    Arrays.fill(lastUse, 0, lastJoin + 1, steps.size());
    program.results().forEach(result -> lastUse[result] = steps.size());
    return lastUse;
  }
}
