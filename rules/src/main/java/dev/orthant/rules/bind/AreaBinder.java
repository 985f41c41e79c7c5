package dev.orthant.rules.bind;

import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.ElementSet;
import dev.orthant.rules.Diagnostic.Code;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Expression.Step;
import dev.orthant.rules.RuleException;
import dev.orthant.rules.Wording;
import dev.orthant.rules.parse.Item;
import dev.orthant.rules.parse.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each item of a target or reference its axis, and each element its id. */
final class AreaBinder {
  private final Resolver resolver;
  private final CubeSchema cube;

  AreaBinder(Resolver resolver) {
    this.resolver = resolver;
    this.cube = resolver.own();
  }

  Area target(List<Item> items) {
    Map<Integer, Item> byAxis = assignAxes(items);
    return Area.of(
        cube.axes(),
        axis ->
            byAxis.get(axis) instanceof Item.Qualified item
                ? ElementSet.of(ids(item, axis))
                : cube.dimension(axis).all());
  }

  Expression reference(List<Item> items) {
    if (items.isEmpty()) {
      return new Expression.Stet();
    }
    Map<Integer, Item> byAxis = assignAxes(items);
    return new Expression.Reference(
        IntStream.range(0, cube.axes()).mapToObj(axis -> step(byAxis.get(axis), axis)).toList());
  }

  private Step step(@Nullable Item item, int axis) {
    if (item instanceof Item.Qualified qualified) {
      return new Step.Fixed(ids(qualified, axis)[0]);
    }
    return item instanceof Item.Offset offset ? new Step.Offset(offset.places()) : Step.STAY;
  }

  private int[] ids(Item.Qualified item, int axis) {
    return item.elements().stream()
        .mapToInt(name -> resolver.element(cube.dimension(axis), name))
        .toArray();
  }

  /**
   * Lets the items that name a dimension claim it, then qualifies the others from left to right.
   */
  private Map<Integer, Item> assignAxes(List<Item> items) {
    Map<Integer, Item> byAxis = new HashMap<>();
    for (Item item : items) {
      if (item instanceof Item.Qualified qualified) {
        byAxis.put(resolver.freeAxis(cube, qualified.dimension(), byAxis.keySet()), item);
      } else if (item instanceof Item.Offset offset) {
        byAxis.put(resolver.freeAxis(cube, offset.dimension(), byAxis.keySet()), item);
      }
    }
    for (Item item : items) {
      if (item instanceof Item.Unqualified unqualified) {
        int axis = findAxis(unqualified, byAxis.keySet());
        Dimension found = cube.dimension(axis);
        Name element = unqualified.element();
        resolver.mentions().element(element, Mention.Form.BARE, found, found.id(element.text()));
        byAxis.put(
            axis, new Item.Qualified(new Name(found.name(), element.span()), List.of(element)));
      }
    }
    return byAxis;
  }

  /** Searches the free axes for the element, from the item's own position and wrapping around. */
  private int findAxis(Item.Unqualified item, Set<Integer> claimed) {
    for (int i = 0; i < cube.axes(); i++) {
      int axis = (item.slot() + i) % cube.axes();
      if (!claimed.contains(axis) && cube.dimension(axis).find(item.element().text()) >= 0) {
        return axis;
      }
    }
    throw noAxisFor(item.element());
  }

  private RuleException noAxisFor(Name element) {
    for (Dimension dimension : cube.dimensions()) {
      if (dimension.find(element.text()) >= 0) {
        return resolver
            .source()
            .refusal(
                Code.DUPLICATE_DIMENSION,
                element.span(),
                "%s is in dimension %s, for which this area has an item already"
                    .formatted(Wording.quote(element.text()), dimension.name()));
      }
    }
    List<String> known =
        cube.dimensions().stream().flatMap(d -> d.elementNames().stream()).toList();
    return resolver
        .source()
        .unknown(Code.UNKNOWN_ELEMENT, "cube " + cube.name() + " has no element", element, known);
  }
}
