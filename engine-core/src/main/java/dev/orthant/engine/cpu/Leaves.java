package dev.orthant.engine.cpu;

import static java.util.Objects.requireNonNull;

import dev.orthant.engine.expr.Axes;
import dev.orthant.engine.expr.ByElement;
import dev.orthant.engine.expr.Values;
import dev.orthant.engine.pipeline.ColumnPart;
import dev.orthant.engine.pipeline.Filled;
import dev.orthant.model.Area;
import dev.orthant.model.ElementSet;
import dev.orthant.rules.Value;
import dev.orthant.storage.column.ColumnStatistics;
import dev.orthant.storage.column.Decimals;
import dev.orthant.storage.column.ValueColumn;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps that bring values into a formula. */
final class Leaves {
  private Leaves() {}

  static Step constant(Value value, Workspace workspace) {
    return new Step(workspace) {
      private int filled;

      @Override
      void run(Cursor cursor) {
        if (filled < cursor.count()) {
          filled = cursor.count();
          Arrays.fill(values, 0, filled, value.encoded());
          measure(1);
        }
      }

      @Override
      void bind(Cursor cursor, Operand operand) {
        run(cursor);
        operand.setConstant(values[0]);
      }

      @Override
      Value special(Cursor cursor, int index) {
        return value;
      }
    };
  }

  /** Lays out a table's values once, for the steps of all tasks. */
  static Function<Workspace, Step> byElement(ByElement table) {
    ElementSet elements = table.elements();
    double[] encoded =
        Arrays.stream(elements.toArray()).mapToDouble(id -> table.get(id).encoded()).toArray();
    ColumnStatistics statistics = ColumnStatistics.ofDoubles(encoded, 0, encoded.length);
    return workspace ->
        new Step(workspace) {
          @Override
          void run(Cursor cursor) {
            int[] ids = cursor.elements(table.axis());
            for (int i = 0; i < cursor.count(); i++) {
              values[i] = encoded[elements.rank(ids[i])];
            }
            describe(statistics);
          }

          @Override
          Value special(Cursor cursor, int index) {
            return table.get(cursor.elements(table.axis())[index]);
          }
        };
  }

  static Step column(int column, Workspace workspace) {
    return new Step(workspace) {
      @Override
      void run(Cursor cursor) {
        ValueColumn source = cursor.segment().value(column);
        source.read(cursor.batch, values);
        describe(source.statistics());
      }

      @Override
      void bind(Cursor cursor, Operand operand) {
        ValueColumn source = cursor.segment().value(column);
        ColumnStatistics statistics = source.statistics();
        if (!statistics.hasRest()
            && operand.setColumn(
                source.scaled(),
                cursor.batch,
                Decimals.powerOfTen(Math.max(0, statistics.scale())))) {
          describe(statistics);
        } else {
          super.bind(cursor, operand);
        }
      }

      @Override
      Value special(Cursor cursor, int index) {
        return Values.of(cursor.segment().value(column).object(cursor.batch.row(index)));
      }
    };
  }

  /** Searches the table for each row, which beats laying it out if the rows are far fewer. */
  static Step search(Filled leaf, Area area, double unit, Workspace workspace) {
    int[] address = area.firstCell();
    int[] axes = Axes.toArray(leaf.axes());
    return new Step(workspace) {
      @Override
      void run(Cursor cursor) {
        for (int i = 0; i < cursor.count(); i++) {
          Value found = find(cursor, i);
          values[i] = found == null ? absent(leaf) : ColumnPart.scaled(found.encoded(), unit);
        }
        measure(cursor.count());
      }

      @Override
      Value special(Cursor cursor, int index) {
        return requireNonNull(find(cursor, index));
      }

      private @Nullable Value find(Cursor cursor, int index) {
        for (int axis : axes) {
          address[axis] = cursor.elements(axis)[index];
        }
        return leaf.find(address);
      }
    };
  }

  static Step orElse(Step leaf, Step fallback, Workspace workspace) {
    return new Step(workspace) {
      @Override
      boolean readsOtherSteps() {
        return true;
      }

      @Override
      void run(Cursor cursor) {
        for (int i = 0; i < cursor.count(); i++) {
          values[i] = leaf.values[i] == NO_ROW ? fallback.values[i] : leaf.values[i];
        }
        measure(cursor.count());
      }

      @Override
      Value special(Cursor cursor, int index) {
        return (leaf.values[index] == NO_ROW ? fallback : leaf).value(cursor, index);
      }
    };
  }
}
