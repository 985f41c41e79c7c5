package dev.orthant.reference;

import static dev.orthant.reference.Dice.option;
import static java.util.stream.Collectors.joining;

import dev.orthant.model.ElementType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Writes the references and lookups of one rule. Unless the model may have cycles, each reads an
 * earlier cube or a lower cell of the {@link RankedCube}: one that is below the rule's target in
 * the pivot dimension, and the same in all more significant dimensions.
 */
final class ReadGenerator {
  private final Dice dice;
  private final Hazards hazards;
  private final RankedCube cube;
  private final List<RankedCube> earlierCubes;
  private final RankedDimension pivot;
  private final List<String> lowerNumbers;
  private final List<String> lowerTexts;
  private final List<RankedDimension> free;

  /** {@code rank} is that of the lowest element of {@code pivot} in the rule's target. */
  ReadGenerator(
      Dice dice,
      Hazards hazards,
      RankedCube cube,
      List<RankedCube> earlierCubes,
      RankedDimension pivot,
      int rank) {
    this.dice = dice;
    this.hazards = hazards;
    this.cube = cube;
    this.earlierCubes = earlierCubes;
    this.pivot = pivot;
    List<String> lower = pivot.ranked().subList(0, rank);
    this.lowerNumbers = lower.stream().filter(element -> !pivot.isText(element)).toList();
    this.lowerTexts = lower.stream().filter(pivot::isText).toList();
    this.free =
        cube.dimensions().subList(cube.dimensions().indexOf(pivot) + 1, cube.dimensions().size());
  }

  static String current(RankedDimension dimension) {
    return "!'" + dimension.name() + "'";
  }

  static String attribute(RankedDimension dimension, String attribute) {
    return "PALO.DATA(\"\", \"#_%s\", \"%s\", %s)"
        .formatted(dimension.name(), attribute, current(dimension));
  }

  /** Returns a structure function of the current element, such as {@code PALO.EPREV}. */
  static String structure(String function, RankedDimension dimension, String... more) {
    List<String> arguments =
        new ArrayList<>(List.of(quoted(""), quoted(dimension.name()), current(dimension)));
    arguments.addAll(List.of(more));
    return "PALO.%s(%s)".formatted(function, String.join(", ", arguments));
  }

  static String quoted(String text) {
    return '"' + text + '"';
  }

  /** Returns a read of a numeric cell. */
  String number() {
    boolean hasLower = !lowerNumbers.isEmpty();
    return dice.choose(
        option(hasLower, 20, () -> reference(lowerNumber(), List.of())),
        option(hasLower, 8, () -> reference(lowerNumber(), moves())),
        option(hasLower, 5, () -> guarded(ownLookup(lowerNumber()))),
        option(!earlierCubes.isEmpty(), 9, () -> guarded(foreignLookup())),
        option(hazards.cycles(), 16, this::anywhere),
        option(1, () -> dice.oneOf("STET()", "[]")));
  }

  /** Returns a read of a string cell, if there is one below the target. */
  String text() {
    return lowerTexts.isEmpty()
        ? quoted("a0")
        : reference(dice.pick(lowerTexts), dice.chance(0.8) ? List.of() : moves());
  }

  /** Returns a read that does not vary along one of the dimensions. */
  String broadcast() {
    if (lowerNumbers.isEmpty() || free.isEmpty()) {
      return number();
    }
    return reference(
        lowerNumber(), dice.some(free, dice.oneOf(1, 1, 2)).stream().map(this::fixed).toList());
  }

  /** Returns a cell over a total that it is part of, as an allocation uses it. */
  String share() {
    if (lowerNumbers.isEmpty() || free.isEmpty()) {
      return number();
    }
    String driver = lowerNumber();
    RankedDimension across = dice.pick(free);
    List<String> elements = across.numeric();
    String total = item(across, elements.get(elements.size() - 1));
    return reference(driver, List.of()) + " / " + reference(driver, List.of(total));
  }

  /**
   * Returns the current cell in an earlier period; the first period is {@code opened} by another
   * rule.
   */
  String prior(boolean opened) {
    RankedDimension time =
        cube.dimensions().stream().filter(RankedDimension::isTime).findFirst().orElseThrow();
    String previous = lookup(cube, Map.of(time, structure("EPREV", time)));
    String lagged =
        lookup(
            cube,
            Map.of(
                time, structure("EOFFSET", time, "-" + attribute(time, DimensionGenerator.LAG))));
    return dice.choose(
        option(6, () -> "[" + offset(time, dice.oneOf(-1, -1, -1, -2)) + "]"),
        option(opened, 5, () -> previous),
        option(2, () -> "IF(%s == \"\", NULL, %s)".formatted(structure("EPREV", time), previous)),
        option(1, () -> "IF(%s == \"t0\", NULL, %s)".formatted(current(time), previous)),
        option(1, () -> "IF(%s > 2, %s, 1)".formatted(structure("EINDEX", time), lagged)));
  }

  /** Favours the nearest element, which another rule is likely to calculate. */
  private String lowerNumber() {
    return dice.chance(0.3) ? lowerNumbers.get(lowerNumbers.size() - 1) : dice.pick(lowerNumbers);
  }

  /** Returns a read with no regard to rank, which may well lead back to the current cell. */
  private String anywhere() {
    RankedDimension dimension = dice.pick(cube.dimensions());
    return dice.choose(
        option(3, () -> reference(dice.pick(pivot.numeric()), moves())),
        option(1, () -> "[" + fixed(dimension) + "]"),
        option(1, () -> "[" + offset(dimension, dice.oneOf(-1, 1)) + "]"));
  }

  private String reference(String pivotElement, List<String> moves) {
    List<String> items = new ArrayList<>(moves);
    items.add(pivot.equals(cube.measure()) ? "'" + pivotElement + "'" : item(pivot, pivotElement));
    return items.stream().collect(joining(", ", "[", "]"));
  }

  private List<String> moves() {
    if (free.isEmpty()) {
      return List.of();
    }
    return dice.some(free, dice.oneOf(1, 2, 4)).stream()
        .map(each -> dice.chance(0.6) ? fixed(each) : offset(each, dice.oneOf(-2, -1, -1, 1, 1, 3)))
        .toList();
  }

  private String fixed(RankedDimension dimension) {
    return item(dimension, dice.pick(dimension.numeric()));
  }

  private static String item(RankedDimension dimension, String element) {
    return "'%s':'%s'".formatted(dimension.name(), element);
  }

  private static String offset(RankedDimension dimension, int places) {
    return "'%s':offset(%s)".formatted(dimension.name(), places);
  }

  private String ownLookup(String pivotElement) {
    Map<RankedDimension, String> coordinates =
        new LinkedHashMap<>(Map.of(pivot, quoted(pivotElement)));
    free.forEach(dimension -> coordinates.put(dimension, coordinate(dimension)));
    return lookup(cube, coordinates);
  }

  private String foreignLookup() {
    RankedCube source = dice.pick(earlierCubes);
    Map<RankedDimension, String> coordinates = new LinkedHashMap<>();
    for (RankedDimension dimension : source.dimensions()) {
      coordinates.put(
          dimension, dimension.equals(source.measure()) ? name(dimension) : coordinate(dimension));
    }
    return lookup(source, coordinates);
  }

  /** A dimension without a coordinate keeps its current element. */
  private String lookup(RankedCube source, Map<RankedDimension, String> coordinates) {
    String name = source.equals(cube) && dice.chance(0.5) ? "" : source.schema().name();
    if (dice.chance(0.3)) {
      return source.axes().stream()
          .filter(coordinates::containsKey)
          .map(axis -> "'%s':%s".formatted(axis.name(), coordinates.get(axis)))
          .collect(joining(", ", "'" + name + "'[", "]"));
    }
    return source.axes().stream()
        .map(axis -> coordinates.getOrDefault(axis, current(axis)))
        .collect(joining(", ", "PALO.DATA(\"\", " + quoted(name) + ", ", ")"));
  }

  /** Returns text that names an element of the dimension, for most cells at least. */
  private String coordinate(RankedDimension dimension) {
    boolean own = cube.dimensions().contains(dimension);
    List<RankedDimension> twins = cube.dimensions().stream().filter(dimension::isTwinOf).toList();
    RankedDimension other = dice.pick(cube.dimensions());
    String lag = attribute(other, DimensionGenerator.LAG);
    return dice.choose(
        option(own, 24, () -> current(dimension)),
        option(!twins.isEmpty(), 30, () -> current(twins.get(0))),
        option(5, () -> name(dimension)),
        option(5, () -> attribute(other, DimensionGenerator.linkTo(dimension.name()))),
        option(own, 2, () -> structure(dice.oneOf("EPREV", "ENEXT"), dimension)),
        option(own, 2, () -> structure("EPARENT", dimension, "1")),
        option(own, 1, () -> structure("EOFFSET", dimension, dice.oneOf("", "-") + lag)),
        option(
            1,
            () ->
                "CONCATENATE(%s, RIGHT(%s, 1))"
                    .formatted(quoted(dimension.prefix()), current(other))),
        option(1, () -> "IF(%s == 1, %s, %s)".formatted(lag, name(dimension), name(dimension))),
        option(hazards.addressesFromValues(), 14, () -> fromValues(dimension)));
  }

  private String fromValues(RankedDimension dimension) {
    String number = hazards.cycles() && dice.chance(0.3) ? anywhere() : lowerOrStored();
    return dice.choose(
        option(3, () -> "IF(%s > 2, %s, %s)".formatted(number, name(dimension), name(dimension))),
        option(
            2,
            () ->
                "PALO.ENAME(\"\", %s, 1 + MOD(INT(%s), 2))"
                    .formatted(quoted(dimension.name()), number)),
        option(!lowerTexts.isEmpty(), 1, this::text));
  }

  private String lowerOrStored() {
    return lowerNumbers.isEmpty()
        ? "STET()"
        : reference(lowerNumber(), dice.chance(0.7) ? List.of() : moves());
  }

  private String name(RankedDimension dimension) {
    String element =
        dice.pick(dice.chance(0.5) ? dimension.ofType(ElementType.NUMERIC) : dimension.numeric());
    return quoted(dice.chance(0.1) ? element.toUpperCase(Locale.ROOT) : element);
  }

  /** Some coordinates fail at the ends of a dimension, which would spoil most totals. */
  private String guarded(String lookup) {
    boolean mayFail = lookup.contains("PALO.E") || lookup.contains("CONCATENATE");
    return dice.chance(mayFail ? 0.7 : 0.1)
        ? "IF(ISERROR(%s), %s, %s)".formatted(lookup, dice.oneOf("NULL", "1"), lookup)
        : lookup;
  }
}
