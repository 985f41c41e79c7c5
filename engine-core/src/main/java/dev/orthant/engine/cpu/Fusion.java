package dev.orthant.engine.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets one task decode, calculate and add up an output in a single loop over the compressed
 * columns, which takes about half the time of a loop for each step.
 */
final class Fusion {
  private static final int MAX_NODES = 16;

  /** No formula of so few nodes overflows on values this small, so the loops need not check. */
  private static final double MAX_BOUND = 1e30;

  /** The slots, which the caller sets, and then the leaves. */
  final Operand[] operands;

  private final FusedLoops.Term term;
  private final List<Step> leaves;
  private FusedLoops.@Nullable Candidate candidate;

  private Fusion(FusedLoops.Term term, List<Step> leaves) {
    this.term = term;
    this.leaves = leaves;
    this.operands = Stream.generate(Operand::new).limit(leaves.size() + 1).toArray(Operand[]::new);
  }

  /** Returns the fusion of a step with those that it reads, or null if it has none. */
  static @Nullable Fusion of(Step output, int nodes) {
    List<Step> leaves = new ArrayList<>();
    FusedLoops.Term term = nodes > MAX_NODES ? null : termOf(output, leaves);
    return term == null ? null : new Fusion(term, leaves);
  }

  private static FusedLoops.@Nullable Term termOf(Step step, List<Step> leaves) {
    if (!(step instanceof CallStep call)) {
      if (!leaves.contains(step)) {
        leaves.add(step);
      }
      return step.readsOtherSteps()
          ? null
          : new FusedLoops.Term(null, List.of(), leaves.indexOf(step) + 1);
    }
    List<FusedLoops.Term> arguments = new ArrayList<>();
    for (Step argument : call.arguments) {
      FusedLoops.Term term = termOf(argument, leaves);
      if (term == null) {
        return null;
      }
      arguments.add(term);
    }
    return call.primitive == null || call.primitive == Primitive.DIVIDE
        ? null
        : new FusedLoops.Term(call.primitive, arguments, 0);
  }

  /** Points the operands at a dense batch, and returns the loop for them if there is one. */
  @Nullable SumLoop bind(Cursor cursor) {
    for (int leaf = 0; leaf < leaves.size(); leaf++) {
      Step step = leaves.get(leaf);
      step.bind(cursor, operands[leaf + 1]);
      if (!(step.bound <= MAX_BOUND)) {
        return null;
      }
    }
    if (candidate == null || !candidate.fits(operands)) {
      candidate =
          FusedLoops.candidate(
              new FusedLoops.Shape(term, Arrays.stream(operands).map(Operand::form).toList()));
    }
    return candidate.loopFor(cursor.count());
  }
}
