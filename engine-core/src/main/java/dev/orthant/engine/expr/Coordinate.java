package dev.orthant.engine.expr;

import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import java.util.List;

/** Gives one element of the cell that is read, from the address of the cell that reads it. */
public sealed interface Coordinate {
  int at(int[] address);

  /** Returns the elements that are read from the cells of an area. */
  ElementSet image(Area area);

  /** Returns the axes that the element depends on: one, or none. */
  long axes();

  /** Returns this coordinate for the cells of an area, fixed if the area leaves it no choice. */
  Coordinate within(Area area);

  /** Returns this coordinate as seen from the cells of an area that read through {@code outer}. */
  Coordinate through(List<Coordinate> outer, Area area);

  /** Returns the coordinate that keeps the element of an axis. */
  static Coordinate same(int axis) {
    return new Along(axis, ElementMap.IDENTITY);
  }

  /** Returns the cells that the cells of an area read through one coordinate for each axis. */
  static Area image(List<Coordinate> coordinates, Area area) {
    return Area.of(coordinates.size(), axis -> coordinates.get(axis).image(area));
  }

  /** Always the same element. */
  record Fixed(int element) implements Coordinate {
    @Override
    public int at(int[] address) {
      return element;
    }

    @Override
    public ElementSet image(Area area) {
      return ElementSet.of(element);
    }

    @Override
    public long axes() {
      return 0;
    }

    @Override
    public Coordinate within(Area area) {
      return this;
    }

    @Override
    public Coordinate through(List<Coordinate> outer, Area area) {
      return this;
    }
  }

  /** An element that follows from the reading cell's element on one axis. */
  record Along(int axis, ElementMap map) implements Coordinate {
    @Override
    public int at(int[] address) {
      return map.apply(address[axis]);
    }

    @Override
    public ElementSet image(Area area) {
      return map.image(area.get(axis));
    }

    @Override
    public long axes() {
      return Axes.of(axis);
    }

    @Override
    public Coordinate within(Area area) {
      ElementSet elements = area.get(axis);
      return elements.size() == 1 ? new Fixed(map.apply(elements.first())) : this;
    }

    @Override
    public Coordinate through(List<Coordinate> outer, Area area) {
      if (outer.get(axis).within(area) instanceof Along first) {
        return new Along(first.axis, first.map.then(map, area.get(first.axis)));
      }
      return new Fixed(map.apply(outer.get(axis).at(area.firstCell())));
    }
  }
}
