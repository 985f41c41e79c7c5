package dev.orthant.engine.planner;

import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Folder;
import dev.orthant.engine.expr.Literal;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.rules.function.Logic;
import dev.orthant.rules.function.NumberFunction;
import dev.orthant.rules.function.Operator;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Substitutes formulas that refer to each other into the first, until each path comes round. */
final class Unrolling {
  /** Every path is spelled out, so tangled rules grow quickly. */
  private static final int MAX_SIZE = 1000;

  private final Folder folder;
  private final List<Expr> bodies;
  private final List<String> names;
  private final IntArrayList path = new IntArrayList();
  private final Map<Integer, String> cycleOfMember = new HashMap<>();
  private int steps;
  private boolean tooLarge;

  /** Stands in a body for the value of another. */
  record Member(int index, long axes, Type type) implements Expr {
    @Override
    public boolean mayBe(Type wanted) {
      return wanted == type;
    }

    @Override
    public boolean isComplete() {
      return false;
    }
  }

  /**
   * A formula's value, unless it waits for a member on the path.
   *
   * @param awaited null if it does not; else a number that is larger the earlier that member is
   */
  private record Unrolled(Expr value, Expr awaited) {}

  Unrolling(Folder folder, List<Expr> bodies, List<String> names) {
    this.folder = folder;
    this.bodies = bodies;
    this.names = names;
  }

  /** Returns the first body's value, or nothing if that is too large a formula. */
  Optional<Expr> formula() {
    Expr value = member(0).value;
    return tooLarge || value.size() > MAX_SIZE ? Optional.empty() : Optional.of(value);
  }

  private Unrolled member(int index) {
    int depth = path.indexOf(index);
    if (depth >= 0) {
      IntList cycle = path.subList(depth, path.size());
      String text =
          cycle.intStream().mapToObj(names::get).collect(Collectors.joining(" needs "))
              + " needs "
              + names.get(index);
      cycle.forEach((int member) -> cycleOfMember.putIfAbsent(member, text));
      return new Unrolled(Literal.NULL, rank(depth));
    }
    path.push(index);
    Unrolled body = unroll(bodies.get(index));
    path.popInt();
    Expr value =
        folder.call(
            Logic.IF,
            body.awaited,
            new Literal(Value.error("circular reference: " + cycleOfMember.get(index))),
            body.value);
    Expr awaitsEarlier = folder.call(Operator.GREATER, body.awaited, rank(path.size()));
    return new Unrolled(value, folder.call(Logic.IF, awaitsEarlier, body.awaited, Literal.NULL));
  }

  private Literal rank(int depth) {
    return Literal.of(bodies.size() - depth);
  }

  private Unrolled unroll(Expr formula) {
    if (formula instanceof Member member && !tooLarge) {
      return member(member.index);
    }
    if (!(formula instanceof Call call) || tooLarge) {
      return new Unrolled(tooLarge ? Literal.NULL : formula, Literal.NULL);
    }
    List<Unrolled> arguments = call.arguments().stream().map(this::unroll).toList();
    List<Expr> awaited =
        arguments.stream()
            .map(Unrolled::awaited)
            .filter(rank -> !rank.equals(Literal.NULL))
            .toList();
    Expr value = folder.call(call.operation(), arguments.stream().map(Unrolled::value).toList());
    Expr rank;
    if (awaited.isEmpty()) {
      rank = Literal.NULL;
    } else if (call.operation() == Logic.IF) {
      rank = awaitedByBranch(arguments.get(0), arguments.get(1), arguments.get(2));
    } else {
      rank = awaited.size() == 1 ? awaited.get(0) : folder.call(NumberFunction.MAX, awaited);
    }
    tooLarge |= value.size() + rank.size() > MAX_SIZE || ++steps > MAX_SIZE;
    return new Unrolled(value, rank);
  }

  /** A condition that waits, or fails, takes no branch. */
  private Expr awaitedByBranch(Unrolled condition, Unrolled ifTrue, Unrolled ifFalse) {
    Expr byBranch = folder.call(Logic.IF, condition.value, ifTrue.awaited, ifFalse.awaited);
    Expr unlessFailed =
        folder.call(Logic.IF, folder.call(Logic.ISERROR, byBranch), Literal.NULL, byBranch);
    return folder.call(Logic.IF, condition.awaited, condition.awaited, unlessFailed);
  }
}
