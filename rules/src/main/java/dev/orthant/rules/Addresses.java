package dev.orthant.rules;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.Names;
import dev.orthant.model.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns calculated names, such as the arguments of {@code PALO.DATA}, into cubes and element ids.
 *
 * <p>Finding a name and explaining why it was not found are separate calls, so that only a failure
 * pays for its message.
 */
public final class Addresses {
  private Addresses() {}

  /** Returns the named cube, {@code own} for a null name, or null: see {@link #cubeError}. */
  public static @Nullable CubeSchema cube(Value name, CubeSchema own, Schema schema) {
    return name.isNull() ? own : cube(name, schema);
  }

  /** Returns the named cube where there is no own cube, or null: see {@link #cubeError}. */
  public static @Nullable CubeSchema cube(Value name, Schema schema) {
    return name instanceof Value.Text text ? schema.findCube(text.value()).orElse(null) : null;
  }

  /** Returns the error for a value that names no cube. */
  public static Value cubeError(Value name, Schema schema) {
    if (name.isError()) {
      return name;
    }
    if (name instanceof Value.Numeric) {
      return Value.error("a cube is named by text, not by " + Wording.describe(name));
    }
    String wanted = name instanceof Value.Text text ? text.value() : "";
    List<String> cubes = schema.cubes().stream().map(CubeSchema::name).toList();
    String hint = Names.closest(wanted, cubes).map(Wording::didYouMean).orElse("");
    return Value.error("there is no cube " + Wording.quote(wanted) + hint);
  }

  /** Returns the id of the named element, or -1: see {@link #elementError}. */
  public static int element(Value name, Dimension dimension) {
    return name instanceof Value.Text text ? dimension.find(text.value()) : -1;
  }

  /**
   * Returns the error for a value that names no element. It suggests no other name, because that
   * would search the whole dimension for every failing cell.
   */
  public static Value elementError(Value name, Dimension dimension) {
    if (name.isError()) {
      return name;
    }
    if (name instanceof Value.Text text) {
      return Value.error(
          "dimension " + dimension.name() + " has no element " + Wording.quote(text.value()));
    }
    if (name.isNull()) {
      return Value.error(
          ("empty text is not an element of dimension %1$s. If it comes from PALO.EPREV or the"
                  + " like, guard it: IF(PALO.EPREV(\"\", \"%1$s\", !'%1$s') == \"\", NULL, ...)")
              .formatted(dimension.name()));
    }
    return Value.error(
        "an element of dimension %s is named by text, not by %s"
            .formatted(dimension.name(), Wording.describe(name)));
  }

  /** Returns the error for an address with too few or too many coordinates. */
  public static Value arityError(CubeSchema cube, int given) {
    return Value.error(arityMessage(cube, given));
  }

  /** Returns the message of {@link #arityError}, for a refusal. */
  public static String arityMessage(CubeSchema cube, int given) {
    return "a cell of cube %s has %s, %s, but PALO.DATA was given %s"
        .formatted(cube.name(), Wording.count(cube.axes(), "coordinate"), cube.dimensions(), given);
  }

  /** Returns a rule's result if a cell of this type can hold it, else an error. */
  public static Value expect(Type cellType, Value result) {
    if (cellType.admits(result)) {
      return result;
    }
    String cell = cellType == Type.TEXT ? "a string cell" : "a numeric cell";
    return Value.error(cell + " cannot hold " + Wording.describe(result));
  }
}
