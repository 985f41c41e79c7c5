package dev.orthant.rules.function;

import static dev.orthant.rules.Type.NUMBER;
import static dev.orthant.rules.Type.TEXT;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.rules.Addresses;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import dev.orthant.rules.Wording;
import java.util.function.BiFunction;

/**
 * The functions that describe dimensions and cubes, which rules call as {@code PALO.ECOUNT} and so
 * on. Their arguments begin with the dimension or cube: the binder has dropped the database.
 *
 * <p>Positions count from 1. One that is out of range gives null, and an unknown name an error.
 */
@SuppressWarnings("ImmutableEnumChecker") // a definition has no state
public enum StructureFunction implements Builtin {
  ECOUNT(ofDimension(NUMBER, (d, x) -> Value.of(d.size()))),
  EFIRST(ofDimension(TEXT, (d, x) -> nameOf(d, d.at(0)))),
  ETOPLEVEL(ofDimension(NUMBER, (d, x) -> Value.of(d.hierarchy().topLevel()))),
  ENAME(ofDimension(TEXT, (d, x) -> nameOf(d, d.at(x.integer(1) - 1L)), NUMBER)),

  EINDEX(ofElement(NUMBER, (d, e, x) -> Value.of(d.position(e) + 1))),
  ETYPE(ofElement(TEXT, (d, e, x) -> typeOf(d, e))),
  ELEVEL(ofElement(NUMBER, (d, e, x) -> Value.of(d.hierarchy().level(e)))),
  EINDENT(ofElement(NUMBER, (d, e, x) -> Value.of(d.hierarchy().indent(e)))),
  ECHILDCOUNT(ofElement(NUMBER, (d, e, x) -> Value.of(d.hierarchy().childCount(e)))),
  EPARENTCOUNT(ofElement(NUMBER, (d, e, x) -> Value.of(d.hierarchy().parentCount(e)))),
  EPREV(ofElement(TEXT, (d, e, x) -> nameOf(d, Navigation.offset(d, e, -1)))),
  ENEXT(ofElement(TEXT, (d, e, x) -> nameOf(d, Navigation.offset(d, e, 1)))),

  EOFFSET(ofMove(Navigation::offset)),
  ECHILD(ofMove(Navigation::child)),
  EPARENT(ofMove(Navigation::parent)),
  ESIBLING(ofMove(Navigation::sibling)),

  EISCHILD(ofLink((d, child, link) -> Kernels.flagValue(link >= 0))),
  EWEIGHT(
      ofLink(
          (d, child, link) -> Value.of(link < 0 ? 0 : d.hierarchy().weightInParent(child, link)))),

  CUBEDIMENSION(
      Definition.ofValues(Signature.of(TEXT, NUMBER), TEXT, StructureFunction::cubeDimension));

  private interface ElementBody {
    Value apply(Dimension dimension, int element, Arguments arguments);
  }

  private interface Move {
    /** Returns the id of the element that is reached, or -1. */
    int from(Dimension dimension, int element, int n);
  }

  private interface LinkBody {
    /** Takes the index of the named parent among the child's parents, or -1 if it is not one. */
    Value apply(Dimension dimension, int child, int link);
  }

  private final Definition definition;

  StructureFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public String label() {
    return "PALO." + name();
  }

  @Override
  public Signature signature() {
    return definition.signature();
  }

  @Override
  public Type resultType() {
    return definition.resultType();
  }

  @Override
  public Value apply(Value[] arguments, Context context) {
    return definition.apply(this, arguments, context);
  }

  private static Definition ofDimension(
      Type result, BiFunction<Dimension, Arguments, Value> body, Type... further) {
    return Definition.ofValues(
        Signature.of(further).withFirst(TEXT),
        result,
        (arguments, context) ->
            context
                .schema()
                .findDimension(arguments.text(0))
                .map(dimension -> body.apply(dimension, arguments))
                .orElseGet(
                    () ->
                        arguments.error(
                            "there is no dimension " + Wording.quote(arguments.text(0)))));
  }

  private static Definition ofElement(Type result, ElementBody body) {
    return ofDimension(result, (d, x) -> withElement(d, x, 1, body), TEXT);
  }

  private static Definition ofMove(Move move) {
    ElementBody body = (d, element, x) -> nameOf(d, move.from(d, element, x.integer(2)));
    return ofDimension(TEXT, (d, x) -> withElement(d, x, 1, body), TEXT, NUMBER);
  }

  private static Definition ofLink(LinkBody body) {
    ElementBody ofParent =
        (dimension, parent, arguments) ->
            withElement(
                dimension,
                arguments,
                2,
                (d, child, x) -> body.apply(d, child, Navigation.parentIndex(d, child, parent)));
    return ofDimension(NUMBER, (d, x) -> withElement(d, x, 1, ofParent), TEXT, TEXT);
  }

  /** Runs the body on the element that an argument names, if it names one. */
  private static Value withElement(
      Dimension dimension, Arguments arguments, int index, ElementBody body) {
    Value name = arguments.value(index);
    int element = Addresses.element(name, dimension);
    return element < 0
        ? arguments.blame(Addresses.elementError(name, dimension))
        : body.apply(dimension, element, arguments);
  }

  private static Value cubeDimension(Arguments arguments, Context context) {
    CubeSchema cube = Addresses.cube(arguments.value(0), context.schema());
    if (cube == null) {
      return arguments.blame(Addresses.cubeError(arguments.value(0), context.schema()));
    }
    int position = arguments.integer(1);
    return position >= 1 && position <= cube.axes()
        ? Value.of(cube.dimension(position - 1).name())
        : Value.NULL;
  }

  private static Value nameOf(Dimension dimension, int element) {
    return element < 0 ? Value.NULL : Value.of(dimension.elementName(element));
  }

  private static Value typeOf(Dimension dimension, int element) {
    return Value.of(
        switch (dimension.type(element)) {
          case NUMERIC -> "numeric";
          case STRING -> "string";
          case CONSOLIDATED -> "consolidated";
        });
  }
}
