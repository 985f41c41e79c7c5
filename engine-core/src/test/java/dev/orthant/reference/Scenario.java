package dev.orthant.reference;

import dev.orthant.Database;
import dev.orthant.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** All that one seed stands for: a model, what is asked of it, and the settings to ask it under. */
record Scenario(Model model, List<Probe> probes, List<Settings> settings) {
  /** A query that does not end becomes a failure with a seed. */
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  static Scenario generate(long seed, Function<Dice, Hazards> hazards) {
    Dice dice = new Dice(seed);
    Model model = new ModelGenerator(dice, hazards.apply(dice)).generate();
    return new Scenario(model, new ProbeGenerator(dice, model).generate(), settings(dice));
  }

  /** Pairs the four ways to plan with the four ways to run, so that seeds cover all sixteen. */
  static List<Settings> settings(Dice dice) {
    Settings defaults = Settings.defaults().withTimeLimit(TIME_LIMIT);
    List<Settings> running = new ArrayList<>();
    for (int segmentRows : List.of(defaults.segmentRows(), dice.between(2, 5))) {
      for (int threads : List.of(1, dice.between(2, 4))) {
        running.add(defaults.withSegmentRows(segmentRows).withThreads(threads));
      }
    }
    List<Settings> shuffled = dice.shuffled(running);
    return List.of(
        shuffled.get(0).withRewrites(true).withNodeCap(64),
        shuffled.get(1).withRewrites(true).withNodeCap(4),
        shuffled.get(2).withRewrites(false).withNodeCap(64),
        shuffled.get(3).withRewrites(false).withNodeCap(4));
  }

  /** Returns the first difference or exception, narrowed to one probe and one setting. */
  Optional<Failure> check(Coverage coverage) {
    Reference reference = Reference.of(model);
    for (Settings setting : settings) {
      List<Probe> asked = List.of();
      try (Database engine = Engine.open(model, reference.outcomes(), OnDevice.ifAsked(setting))) {
        for (Probe probe : probes) {
          asked = List.of(probe);
          probe.check(engine, reference).forEach(cell -> coverage.count(reference.at(cell)));
          // Analyzing costs several runs, so the reports take turns among the settings.
          boolean turn = probes.indexOf(probe) % settings.size() == settings.indexOf(setting);
          if (turn && probe instanceof Report report) {
            coverage.count(report.query(engine).analyze());
          }
        }
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        return Optional.of(new Failure(new Scenario(model, asked, List.of(setting)), e));
      }
    }
    return Optional.empty();
  }

  Scenario with(Model other) {
    return new Scenario(other, probes, settings);
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    for (Settings each : settings) {
      lines.add(
          "rewrites %s, node cap %d, segments of %d rows, %d threads"
              .formatted(
                  each.rewrites() ? "on" : "off",
                  each.nodeCap(),
                  each.segmentRows(),
                  each.threads()));
    }
    lines.add(model.toString());
    probes.forEach(probe -> lines.add(probe.toString()));
    return String.join("\n", lines);
  }
}
