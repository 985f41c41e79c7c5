package dev.orthant.jmh;

import static java.util.stream.Collectors.joining;

import dev.orthant.CubeWriter;
import dev.orthant.Transaction;
import dev.orthant.model.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Three cubes with few cells: one has a vast space, one a long recursion and one many rules. */
final class SparseModel {
  /** The addresses that hold an A, a B or both: 1,000 cells in all. */
  static final int POINTS = 600;

  static final int DAYS = 10_000;
  static final int LINKS = 1_000;
  static final int ACCOUNTS = 10;

  private static final int AXES = 5;
  private static final int AXIS_LEAVES = 1_000;

  /** The base cells of each formula. */
  static final double SPACE = Math.pow(AXIS_LEAVES, AXES);

  private SparseModel() {}

  /** Returns A at a point, which is negative at some, or 0 for an empty cell. */
  static int a(int point) {
    return point < 500 ? 2 * (point % 10) - 5 : 0;
  }

  static int b(int point) {
    return point >= 100 ? 1 + point % 7 : 0;
  }

  static int inflow(int day) {
    return 1 + day % 5;
  }

  static void build(Transaction transaction) {
    transaction.addDimension(withTotal("Account", ACCOUNTS));
    addSpace(transaction);
    addLedger(transaction);
    addChain(transaction);
  }

  private static void addSpace(Transaction transaction) {
    List<String> axes = List.of(numbered("Axis", AXES));
    axes.forEach(axis -> transaction.addDimension(withTotal(axis, AXIS_LEAVES)));
    transaction.addDimension(Dimension.of("Formula", "A", "B", "Product", "Fill", "Choice"));
    CubeWriter space = transaction.addCube("Space", append(axes, "Formula"));
    SplittableRandom random = new SplittableRandom(1);
    for (int point = 0; point < POINTS; point++) {
      List<String> address =
          axes.stream().map(axis -> axis + " " + random.nextInt(AXIS_LEAVES)).toList();
      space.set(append(address, "A"), a(point)).set(append(address, "B"), b(point));
    }
    space.addRules(
        """
        ['Product'] = B: ['A'] * ['B']
        ['Fill'] = B: ['A'] + 1
        ['Choice'] = B: IF(['A'] > 0, ['A'], ['B'])
        """);
  }

  private static void addLedger(Transaction transaction) {
    transaction.addDimension(Dimension.of("Day", numbered("Day", DAYS)));
    transaction.addDimension(Dimension.of("Flow", "Inflow", "Balance"));
    CubeWriter ledger = transaction.addCube("Ledger", "Day", "Account", "Flow");
    for (int day = 0; day < DAYS; day++) {
      ledger.set(List.of("Day " + day, "Account " + day % ACCOUNTS, "Inflow"), inflow(day));
    }
    ledger.addRules("['Balance'] = B: ['Day':offset(-1)] + ['Inflow']");
  }

  private static void addChain(Transaction transaction) {
    transaction.addDimension(Dimension.of("Link", numbered("Link", LINKS + 1)));
    CubeWriter chain = transaction.addCube("Chain", "Account", "Link");
    for (String account : numbered("Account", ACCOUNTS)) {
      chain.set(List.of(account, "Link 0"), 1);
    }
    chain.addRules(
        IntStream.rangeClosed(1, LINKS)
            .mapToObj(link -> "['Link %d'] = B: ['Link %d'] + ['Link 0']".formatted(link, link - 1))
            .collect(joining("\n")));
  }

  private static Dimension withTotal(String name, int leaves) {
    return Dimension.builder(name).total("All", numbered(name, leaves)).build();
  }

  private static String[] numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(n -> prefix + " " + n).toArray(String[]::new);
  }

  private static List<String> append(List<String> names, String last) {
    List<String> all = new ArrayList<>(names);
    all.add(last);
    return all;
  }
}
