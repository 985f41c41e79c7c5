package dev.orthant.reference;

import dev.orthant.model.OrthantException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A scenario on which the engine differs from the reference, or throws. */
record Failure(Scenario scenario, Throwable cause) {
  private static final int SUMMARY_LENGTH = 160;

  /** Returns a failure of the same kind, with as few rules, writes and cells as still show it. */
  Failure shrunk() {
    if (cause instanceof OrthantException refusal
        && refusal.code() == OrthantException.Code.TIME_LIMIT) {
      return this;
    }
    return shrink(Model::transactions, Model::withTransactions)
        .shrink(Model::rules, Model::withRules)
        .shrink(Model::cells, Model::withCells)
        .shrink(Model::rules, Model::withRules);
  }

  /** Tries to drop halves of a list, then quarters, and so on down to single items. */
  private <T> Failure shrink(
      Function<Model, List<T>> part, BiFunction<Model, List<T>, Model> with) {
    Failure smallest = this;
    List<T> items = part.apply(scenario.model());
    for (int length = items.size(); length > 0; length /= 2) {
      for (int from = 0; from < items.size(); ) {
        List<T> fewer = new ArrayList<>(items);
        fewer.subList(from, Math.min(from + length, items.size())).clear();
        Optional<Failure> failure =
            scenario
                .with(with.apply(scenario.model(), fewer))
                .check(new Coverage())
                .filter(this::isLike);
        if (failure.isPresent()) {
          smallest = failure.get();
          items = fewer;
        } else {
          from += length;
        }
      }
    }
    return smallest;
  }

  private boolean isLike(Failure other) {
    return cause.getClass().equals(other.cause.getClass());
  }

  /** Returns the cause in one line, with the place that threw it unless it is a difference. */
  String summary() {
    String text =
        cause instanceof AssertionError ? String.valueOf(cause.getMessage()) : cause.toString();
    String line = text.strip().replaceAll("\\s+", " ");
    StackTraceElement[] stack = cause.getStackTrace();
    return line.substring(0, Math.min(line.length(), SUMMARY_LENGTH))
        + (cause instanceof AssertionError || stack.length == 0 ? "" : " at " + stack[0]);
  }
}
