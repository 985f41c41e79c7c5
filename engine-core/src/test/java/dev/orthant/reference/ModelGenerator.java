package dev.orthant.reference;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.ElementType;
import dev.orthant.model.Schema;
import dev.orthant.reference.DimensionGenerator.Shape;
import dev.orthant.rules.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** Generates up to three cubes over shared dimensions, with their cells, rules and writes. */
final class ModelGenerator {
  /** Begins the name of each cube's own dimension, which most rules target. */
  static final String MEASURES = "M";

  /** The reference calculates every cell, so a cube stays below this. */
  private static final int MOST_CELLS = 2_500;

  private static final int MOST_AXES = 5;

  private final Dice dice;
  private final Hazards hazards;
  private final List<Shape> shapes;
  private final List<RankedDimension> shared = new ArrayList<>();
  private final List<RankedCube> cubes = new ArrayList<>();
  private Schema schema = Schema.EMPTY;

  ModelGenerator(Dice dice, Hazards hazards) {
    this.dice = dice;
    this.hazards = hazards;
    int twinLeaves = dice.between(2, 4);
    this.shapes =
        List.of(
            new Shape(
                RankedDimension.TIME,
                "t",
                dice.between(2, dice.oneOf(4, 6, 14)),
                dice.between(0, 2),
                0),
            plain("A", "a", twinLeaves),
            plain("Twin", "a", twinLeaves),
            plain("B", "b", dice.between(1, 3)),
            plain("C", "c", dice.between(1, 3)),
            // Now and then too many elements for a key of one byte.
            plain("D", "d", dice.chance(0.04) ? dice.between(257, 300) : dice.between(2, 9)));
  }

  Model generate() {
    shapes.forEach(shape -> shared.add(addDimension(shape)));
    List<Map.Entry<Cell, Value>> cells = new ArrayList<>();
    List<Model.RuleText> rules = new ArrayList<>();
    for (int count = dice.oneOf(1, 1, 2, 2, 3); cubes.size() < count; ) {
      RankedCube cube = newCube(cubes.size());
      cells.addAll(cells(cube.schema()));
      if (cubes.size() == count - 1 || dice.chance(0.5)) {
        new RuleGenerator(dice, hazards, cube, List.copyOf(cubes))
            .generate()
            .forEach(text -> rules.add(new Model.RuleText(cube.schema(), text)));
      }
      cubes.add(cube);
    }
    WriteGenerator writes =
        new WriteGenerator(dice, cubes.stream().map(RankedCube::schema).toList());
    List<List<Write>> transactions = dice.repeat(0, dice.oneOf(0, 3, 6), writes::transaction);
    return new Model(schema, dice.shuffled(cells), rules, transactions);
  }

  private Shape plain(String name, String prefix, int leaves) {
    return new Shape(
        name, prefix, leaves, dice.between(0, Math.min(3, leaves - 1)), dice.chance(0.12) ? 1 : 0);
  }

  private RankedDimension addDimension(Shape shape) {
    RankedDimension generated = new DimensionGenerator(dice, shape).generate(shapes);
    schema = schema.withDimension(generated.dimension());
    return generated;
  }

  private RankedCube newCube(int number) {
    int measures = dice.chance(0.1) ? dice.between(30, 90) : dice.between(2, 6);
    String prefix = "mnk".substring(number, number + 1);
    RankedDimension measure =
        addDimension(
            new Shape(
                MEASURES + number, prefix, measures, dice.between(0, 2), dice.oneOf(0, 0, 1, 2)));

    List<RankedDimension> dimensions = new ArrayList<>(List.of(measure));
    int axes = dice.oneOf(1, 2, 2, 3, 3, 3, 4, 4, MOST_AXES, MOST_AXES, MOST_AXES);
    int size = measure.dimension().size();
    for (RankedDimension candidate : candidates()) {
      if (dimensions.size() < axes && size * candidate.dimension().size() <= MOST_CELLS) {
        dimensions.add(candidate);
        size *= candidate.dimension().size();
      }
    }
    List<RankedDimension> order = dice.shuffled(dimensions);
    if (dice.chance(0.65)) {
      order.remove(measure);
      order.add(measure);
    }
    String name = "Cube" + number;
    schema = schema.withCube(name, order.stream().map(RankedDimension::name).toList());
    return new RankedCube(schema.cube(name), dimensions);
  }

  /** Favours time and the twins, which roll-forwards and transposed lookups need. */
  private List<RankedDimension> candidates() {
    List<RankedDimension> candidates = new ArrayList<>();
    if (dice.chance(0.5)) {
      candidates.add(shared.get(0));
    }
    if (dice.chance(0.2)) {
      candidates.addAll(shared.subList(1, 3));
    }
    candidates.addAll(dice.shuffled(shared));
    return candidates.stream().distinct().toList();
  }

  private List<Map.Entry<Cell, Value>> cells(CubeSchema cube) {
    double density = dice.oneOf(0.04, 0.2, 0.4, 0.7, 1.0);
    DoubleSupplier numbers = numbers();
    List<Map.Entry<Cell, Value>> cells = new ArrayList<>();
    for (Cell cell : Cell.allOf(cube)) {
      if (cell.type() != ElementType.CONSOLIDATED && dice.chance(density)) {
        cells.add(
            Map.entry(
                cell,
                cell.type() == ElementType.STRING
                    ? WriteGenerator.text(dice)
                    : Value.of(numbers.getAsDouble())));
      }
    }
    return cells;
  }

  /** Mostly whole or dyadic numbers, whose sums are exact in any order and often tie or cancel. */
  private DoubleSupplier numbers() {
    DoubleSupplier whole = () -> dice.between(-3, 9);
    DoubleSupplier quarters = () -> dice.between(-20, 60) / 4.0;
    DoubleSupplier cents = () -> dice.between(-300, 2_000) / 100.0;
    DoubleSupplier millionths = () -> dice.between(-1_000_000, 9_000_000) / 1e6;
    DoubleSupplier sevenths = () -> dice.between(-20, 60) / 7.0;
    DoubleSupplier large = () -> dice.between(-70_000, 70_000);
    DoubleSupplier withOutliers =
        () -> (dice.chance(0.9) ? whole : dice.oneOf(cents, sevenths, large)).getAsDouble();
    return dice.oneOf(
        whole,
        whole,
        whole,
        quarters,
        quarters,
        cents,
        millionths,
        sevenths,
        withOutliers,
        () -> 2);
  }
}
