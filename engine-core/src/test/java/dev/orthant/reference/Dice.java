package dev.orthant.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded random choices, the same on every JVM. */
final class Dice {
  /** A way to write some text, and how often it is taken. */
  record Option(int weight, Supplier<String> text) {}

  private final Random random;

  Dice(long seed) {
    // Random alone starts alike for neighbouring seeds.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  static Option option(int weight, Supplier<String> text) {
    return new Option(weight, text);
  }

  /** Returns an option that is taken only if it is {@code possible}. */
  static Option option(boolean possible, int weight, Supplier<String> text) {
    return new Option(possible ? weight : 0, text);
  }

  String choose(Option... options) {
    int roll = random.nextInt(Arrays.stream(options).mapToInt(Option::weight).sum());
    int index = 0;
    while (roll >= options[index].weight) {
      roll -= options[index++].weight;
    }
    return options[index].text.get();
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** Returns between one and {@code most} of the items, in any order. */
  <T> List<T> some(List<T> items, int most) {
    return shuffled(items).subList(0, between(1, Math.min(most, items.size())));
  }

  <T> List<T> repeat(int least, int most, Supplier<T> item) {
    return Stream.generate(item).limit(between(least, most)).toList();
  }
}
