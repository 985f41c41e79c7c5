package dev.orthant.engine.exec;

import dev.orthant.engine.expr.Folder;
import dev.orthant.model.CubeSchema;
import dev.orthant.rules.Type;
import dev.orthant.rules.Value;
import java.util.Arrays;
import java.util.Optional;

/** Reads the cell that a cube's name and element names spell out, as a formula's operation. */
record ReadCell(CubeSchema own, Type resultType, CellEvaluator cells) implements Folder.Costly {
  @Override
  public String label() {
    return "CELL";
  }

  @Override
  public Value apply(Value[] names, Context context) {
    return Cell.named(
            Arrays.asList(names), own, context.schema(), cell -> Optional.of(cells.valueOf(cell)))
        .orElseThrow();
  }
}
