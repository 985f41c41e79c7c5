package dev.orthant.reference;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.ElementType;
import java.util.List;
import java.util.stream.IntStream;

/** A cell of a cube that is small enough to number its cells. The last axis counts fastest. */
record Cell(CubeSchema cube, int number) {
  static Cell at(CubeSchema cube, int[] address) {
    int number = 0;
    for (int axis = 0; axis < cube.axes(); axis++) {
      number = number * cube.dimension(axis).size() + address[axis];
    }
    return new Cell(cube, number);
  }

  static Cell named(CubeSchema cube, List<String> elements) {
    return at(cube, cube.address(elements));
  }

  static List<Cell> allOf(CubeSchema cube) {
    int count = cube.dimensions().stream().mapToInt(Dimension::size).reduce(1, Math::multiplyExact);
    return IntStream.range(0, count).mapToObj(number -> new Cell(cube, number)).toList();
  }

  /** Returns the element ids, in a new array. */
  int[] address() {
    int[] address = new int[cube.axes()];
    int rest = number;
    for (int axis = address.length - 1; axis >= 0; axis--) {
      address[axis] = rest % cube.dimension(axis).size();
      rest /= cube.dimension(axis).size();
    }
    return address;
  }

  List<String> names() {
    int[] address = address();
    return IntStream.range(0, address.length)
        .mapToObj(axis -> cube.dimension(axis).elementName(address[axis]))
        .toList();
  }

  /** Returns {@code NUMERIC} for a base cell. */
  ElementType type() {
    int[] address = address();
    ElementType type = ElementType.NUMERIC;
    for (int axis = 0; axis < address.length; axis++) {
      ElementType element = cube.dimension(axis).type(address[axis]);
      if (element != ElementType.NUMERIC && type != ElementType.STRING) {
        type = element;
      }
    }
    return type;
  }

  @Override
  public String toString() {
    return cube.describe(address());
  }
}
