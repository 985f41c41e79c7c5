package dev.orthant.engine.cpu;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Makes a sum loop for each shape of formula that has done enough work to repay compiling one.
 * Loops hold no data, and all databases share them.
 */
final class FusedLoops {
  /** A new loop is slow until the JIT has compiled it, which takes about as long as this scan. */
  static final long ROWS_BEFORE_FUSING = 1 << 23;

  private static final int MAX_SHAPES = 512;
  private static final ConcurrentHashMap<Shape, Candidate> CANDIDATES = new ConcurrentHashMap<>();

  /** A formula: a primitive on other terms or, without one, an operand. */
  record Term(@Nullable Primitive primitive, List<Term> arguments, int operand) {}

  record Shape(Term value, List<Operand.Form> operands) {}

  /** A shape's loop, once it is worth having. */
  static final class Candidate {
    private final Shape shape;
    private final AtomicLong rows = new AtomicLong();
    private volatile @Nullable SumLoop loop;

    private Candidate(Shape shape) {
      this.shape = shape;
    }

    boolean fits(Operand[] operands) {
      for (int index = 0; index < operands.length; index++) {
        if (!operands[index].has(shape.operands.get(index))) {
          return false;
        }
      }
      return true;
    }

    /** Returns the loop for so many more rows, or null if there is none yet. */
    @Nullable SumLoop loopFor(int count) {
      if (loop == null) {
        long before = rows.getAndAdd(count);
        if (before < ROWS_BEFORE_FUSING && before + count >= ROWS_BEFORE_FUSING) {
          loop = define(shape);
        }
      }
      return loop;
    }
  }

  private record Reader(MethodHandle handle, boolean mayBeNull, boolean oftenNull) {}

  private FusedLoops() {}

  static Candidate candidate(Shape shape) {
    if (CANDIDATES.size() > MAX_SHAPES) {
      CANDIDATES.clear();
    }
    return CANDIDATES.computeIfAbsent(shape, Candidate::new);
  }

  /** Returns one of the readers of a copy of the template, or null for the original. */
  static @Nullable MethodHandle reader(MethodHandles.Lookup template, int index) {
    try {
      return template.lookupClass().isHidden()
          ? MethodHandles.classDataAt(
              template, ConstantDescs.DEFAULT_NAME, MethodHandle.class, index)
          : null;
    } catch (IllegalAccessException e) {
      throw new LinkageError("a sum loop cannot read its own class data", e);
    }
  }

  /** Returns null on a platform that keeps no class files; the plain loop then serves. */
  static @Nullable SumLoop define(Shape shape) {
    try (InputStream template =
        SumLoopTemplate.class.getResourceAsStream("SumLoopTemplate.class")) {
      if (template == null) {
        return null;
      }
      List<MethodHandle> readers =
          List.of(
              ofOperand(access(shape.operands.get(0)), 0),
              read(shape.value, shape.operands).handle);
      Class<?> copy =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(template.readAllBytes(), readers, true)
              .lookupClass();
      return (SumLoop) copy.getDeclaredConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("cannot define a sum loop for " + shape, e);
    }
  }

  /** Returns a reader of the type {@code (Operand[], int) -> double}. */
  private static Reader read(Term term, List<Operand.Form> forms)
      throws ReflectiveOperationException {
    Primitive primitive = term.primitive;
    if (primitive == null) {
      Operand.Form form = forms.get(term.operand);
      MethodHandle value = access(form);
      value =
          form.access().isSlot()
              ? then(value, operandMethod("vector", double.class, int.class))
              : value;
      value =
          form.divided() ? then(value, operandMethod("divide", double.class, double.class)) : value;
      return new Reader(
          ofOperand(value, term.operand),
          form.mayBeNull(),
          form.mayBeNull() && !form.access().isRarelyNull());
    }
    int count = term.arguments.size();
    List<MethodHandle> arguments = new ArrayList<>();
    int nullArguments = 0;
    int oftenNullArguments = 0;
    for (Term argument : term.arguments) {
      Reader reader = read(argument, forms);
      nullArguments |= reader.mayBeNull ? 1 << arguments.size() : 0;
      oftenNullArguments |= reader.oftenNull ? 1 << arguments.size() : 0;
      arguments.add(reader.handle);
    }
    boolean mayBeNull = primitive.mayBeNull(nullArguments);
    boolean oftenNull = primitive.mayBeNull(oftenNullArguments);
    MethodHandle result =
        MethodHandles.lookup()
            .findStatic(
                Scalars.class,
                primitive.scalar(mayBeNull, oftenNull),
                MethodType.methodType(double.class, Collections.nCopies(count, double.class)));
    result = MethodHandles.dropArguments(result, count, Operand[].class, int.class);
    for (int index = count - 1; index >= 0; index--) {
      result = MethodHandles.foldArguments(result, index, arguments.get(index));
    }
    return new Reader(result, mayBeNull, oftenNull);
  }

  private static MethodHandle access(Operand.Form form) throws ReflectiveOperationException {
    return operandMethod(
        form.access().reader, form.access().isSlot() ? int.class : double.class, int.class);
  }

  private static MethodHandle operandMethod(String name, Class<?> result, Class<?> parameter)
      throws ReflectiveOperationException {
    return MethodHandles.lookup()
        .findVirtual(Operand.class, name, MethodType.methodType(result, parameter));
  }

  /** Returns {@code (operand, i) -> next(operand, first(operand, i))}. */
  private static MethodHandle then(MethodHandle first, MethodHandle next) {
    MethodType type = MethodType.methodType(double.class, Operand.class, int.class);
    return MethodHandles.permuteArguments(
        MethodHandles.collectArguments(next, 1, first), type, 0, 0, 1);
  }

  private static MethodHandle ofOperand(MethodHandle reader, int index) {
    return MethodHandles.filterArguments(
        reader,
        0,
        MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Operand[].class), 1, index));
  }
}
