package dev.orthant.gpu;

import dev.orthant.engine.device.DeviceException;
import dev.orthant.engine.expr.ByElement;
import dev.orthant.engine.expr.Call;
import dev.orthant.engine.expr.Expr;
import dev.orthant.engine.expr.Literal;
import dev.orthant.engine.limits.Budget;
import dev.orthant.engine.pipeline.ColumnPart;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.engine.pipeline.Rows;
import dev.orthant.model.Area;
import dev.orthant.storage.column.Decimals;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the steps that calculate one row. Equal subformulas share a register. */
final class Formulas {
  private final Rows driver;
  private final Area area;
  private final Budget budget;
  private final ScannedRows scanned;
  private final ScanProgram program;
  private final double rows;
  private final Map<Expr, Integer> registers = new HashMap<>();
  private final BitSet approximate = new BitSet();

  /** Takes the number of rows that will be calculated. */
  Formulas(
      Rows driver,
      Area area,
      double rows,
      Budget budget,
      ScannedRows scanned,
      ScanProgram program) {
    this.driver = driver;
    this.area = area;
    this.rows = rows;
    this.budget = budget;
    this.scanned = scanned;
    this.program = program;
  }

  /** Skips the cells that have a row in another table. */
  void skipCellsOf(Rows other) throws DeviceException {
    program.add(Opcode.SKIP_FOUND, IntList.of(lookUp(other, LookupTable.PRESENCE, 0)));
  }

  /** Returns the register of an output. */
  int output(Expr formula, boolean summed) throws DeviceException {
    int register = register(formula);
    if (!summed) {
      // A later pipeline may compare or round what this one keeps.
      requireExact(register);
    }
    return register;
  }

  private int register(Expr formula) throws DeviceException {
    if (formula instanceof Literal literal) {
      // Constants that happen to be equal must not make a kernel of their own.
      return program.number(literal.value().encoded());
    }
    Integer known = registers.get(formula);
    if (known == null) {
      known = formula instanceof Call call ? call(call) : leaf(formula);
      registers.put(formula, known);
      program.checkLength();
    }
    return known;
  }

  private int call(Call call) throws DeviceException {
    IntList arguments = new IntArrayList();
    for (Expr argument : call.arguments()) {
      int register = register(argument);
      if (!Functions.isSmoothIn(call.operation(), arguments.size())) {
        requireExact(register);
      }
      arguments.add(register);
    }
    int result = Functions.call(call.operation(), arguments, program);
    if (Functions.isApproximate(call.operation())
        || arguments.intStream().anyMatch(approximate::get)) {
      approximate.set(result);
    }
    return result;
  }

  /** {@code FLOOR(LOG(8, 2))} must not depend on the device. */
  private void requireExact(int register) throws DeviceException {
    if (approximate.get(register)) {
      throw DeviceException.unsuited("the last digit of a power, logarithm or angle may matter");
    }
  }

  private int leaf(Expr leaf) throws DeviceException {
    if (leaf instanceof ByElement table) {
      return scanned.sum(
          List.of(
              new Term(table.axis(), id -> Double.doubleToRawLongBits(table.get(id).encoded()))));
    }
    if (leaf instanceof ColumnPart part) {
      return part.column().rows().equals(driver)
          ? scanned.part(part)
          : lookUp(part.column(), Decimals.powerOfTen(part.scale()));
    }
    Filled column = (Filled) leaf;
    return column.rows().equals(driver) ? scanned.value(column.column()) : lookUp(column, 0);
  }

  private int lookUp(Filled leaf, double unit) throws DeviceException {
    int fallback = register(leaf.fallback());
    int result =
        program.add(Opcode.OR_ELSE, IntList.of(lookUp(leaf.rows(), leaf.column(), unit), fallback));
    approximate.set(result, approximate.get(fallback));
    return result;
  }

  private int lookUp(Rows table, int column, double unit) throws DeviceException {
    return new LookupTable(table, area, rows, budget).read(column, unit, scanned, program);
  }
}
