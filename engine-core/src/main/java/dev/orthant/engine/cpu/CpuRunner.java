package dev.orthant.engine.cpu;

import dev.orthant.engine.expr.Folder;
import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.Pipeline;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.engine.pipeline.Source;
import dev.orthant.model.Area;
import dev.orthant.storage.table.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs one query's pipelines on the CPU. Only the query's own thread may call it. */
public final class CpuRunner {
  /** Starting a task costs about as much as scanning a tenth of this. */
  private static final int MIN_ROWS_PER_TASK = 1 << 13;

  private static final int MAX_TASKS = 1 << 16;

  private final Folder folder;
  private final Parallel parallel;
  private final Budget budget;
  private final Lookups lookups;
  private final Workspace preparation = new Workspace();
  private final ConcurrentLinkedQueue<Workspace> idleWorkspaces = new ConcurrentLinkedQueue<>();

  /** A branch that is ready to run. */
  private record Feed(
      Area area,
      Morsels morsels,
      KeyColumns keys,
      List<Join> joins,
      Program program,
      double rows,
      double fanOut) {}

  /** One morsel of one branch. */
  private record Work(Feed feed, int morsel) {
    double rows() {
      return feed.morsels.rows(morsel) * feed.fanOut;
    }
  }

  public CpuRunner(Folder folder, Parallel parallel) {
    this.folder = folder;
    this.parallel = parallel;
    this.budget = folder.budget();
    this.lookups = new Lookups(budget, preparation);
  }

  public Gathering begin(Pipeline pipeline) {
    return new Gathering(pipeline, budget, parallel);
  }

  /** Gathers the rows between two shares of each scan, as {@link Pipeline.Branch#cut} has them. */
  public void scan(Gathering gathering, double from, double to) {
    List<Feed> feeds = new ArrayList<>();
    for (Pipeline.Branch branch : gathering.lanes().branches()) {
      feeds.add(prepare(branch, gathering.rowsOf(feeds.size()) * (to - from), from, to));
    }
    double rows = feeds.stream().mapToDouble(Feed::rows).sum();
    Collector collector = gathering.collector();
    List<List<Work>> tasks = divide(feeds, collector);
    IntFunction<Collector.Partial> task =
        index -> run(tasks.get(index), collector.start(rows / tasks.size()));
    List<Collector.Partial> partials =
        feeds.stream().anyMatch(feed -> feed.program.callsBack())
            ? IntStream.range(0, tasks.size()).mapToObj(task).toList()
            : parallel.map(tasks.size(), task);
    feeds.forEach(feed -> feed.joins.forEach(join -> budget.release(join.bytes())));

    gathering.addInFront(partials);
  }

  private Feed prepare(Pipeline.Branch branch, double rows, double from, double to) {
    budget.check();
    Source source = branch.source();
    Area area = branch.area();
    double fanOut = Math.max(1, source.fanOut(area));
    Morsels morsels = preparation.lend(() -> Morsels.of(branch, fanOut, from, to, preparation));
    long axes = source.drivers().isEmpty() ? 0 : source.drivers().get(0).axes();
    List<Join> joins = new ArrayList<>();
    for (Rows joined : source.joins()) {
      joins.add(new Join(joined, axes, area, budget, preparation));
      axes |= joined.axes();
    }
    return new Feed(
        area,
        morsels,
        new KeyColumns(morsels.keys(), area.axes()),
        joins,
        new Program(branch, morsels, rows, folder, lookups),
        rows,
        fanOut);
  }

  /** Cuts the morsels into tasks of even size. The number of threads plays no part. */
  private static List<List<Work>> divide(List<Feed> feeds, Collector collector) {
    List<Work> all = new ArrayList<>();
    double rows = 0;
    for (Feed feed : feeds) {
      for (int morsel = 0; morsel < feed.morsels.count(); morsel++) {
        all.add(new Work(feed, morsel));
        rows += all.get(all.size() - 1).rows();
      }
    }
    double count = Math.floor(rows / MIN_ROWS_PER_TASK);

    // An even number, so that two threads finish together.
    count = Math.min(count, 2 * Math.ceil(Math.min(collector.maxTasks(rows), MAX_TASKS) / 2));
    List<List<Work>> tasks = new ArrayList<>();
    tasks.add(new ArrayList<>());
    double done = 0;
    for (Work work : all) {
      if ((done + work.rows() / 2) * count > rows * tasks.size()
          && !tasks.get(tasks.size() - 1).isEmpty()) {
        tasks.add(new ArrayList<>());
      }
      tasks.get(tasks.size() - 1).add(work);
      done += work.rows();
    }
    return tasks;
  }

  private Collector.Partial run(List<Work> task, Collector.Partial partial) {
    Workspace workspace = Objects.requireNonNullElseGet(idleWorkspaces.poll(), Workspace::new);
    for (int next = 0; next < task.size(); ) {
      Feed feed = task.get(next).feed;
      Cursor cursor = new Cursor(feed.area, feed.keys, 0, workspace);
      Consumer<Cursor> consumer = consumer(feed, 0, cursor, workspace, partial);
      for (; next < task.size() && task.get(next).feed.program.equals(feed.program); next++) {
        budget.check();
        feed.morsels.read(task.get(next).morsel, cursor, workspace, consumer);
      }
      workspace.takeBack();
    }
    idleWorkspaces.add(workspace);
    partial.close();
    return partial;
  }

  /** Returns what takes a batch through the joins from {@code join} on, and then into the sink. */
  private Consumer<Cursor> consumer(
      Feed feed, int join, Cursor input, Workspace workspace, Collector.Partial partial) {
    if (join < feed.joins.size()) {
      Join.Stage stage = feed.joins.get(join).stage(input, workspace);
      Consumer<Cursor> rest = consumer(feed, join + 1, stage.output, workspace, partial);
      Consumer<Cursor> checked =
          joined -> {
            budget.check();
            rest.accept(joined);
          };
      return cursor -> stage.run(checked);
    }
    Program.Instance program = feed.program.new Instance(workspace);
    int[] scratch = workspace.ints();
    int[] moreScratch = workspace.ints();
    return cursor -> partial.accept(cursor, program, scratch, moreScratch);
  }
}
