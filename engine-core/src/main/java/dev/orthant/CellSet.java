package dev.orthant;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.rules.Value;
import java.util.List;

/** The result of a {@link Query}: a grid of cells, of which only the filled ones take memory. */
public interface CellSet {
  /** The rows or the columns: a list of tuples, each with one element of every nested dimension. */
  interface Axis {
    /** Returns the nested dimensions, outermost first. With none, the axis has one empty tuple. */
    List<Dimension> dimensions();

    int size();

    /** Returns the id of a tuple's element in the dimension at {@code level}. */
    int element(int tuple, int level);

    /** Returns the names of a tuple's elements. */
    List<String> names(int tuple);
  }

  /** Receives filled cells. */
  @FunctionalInterface
  interface Visitor {
    /** {@code number} is NaN for text and errors, which {@link CellSet#value} returns. */
    void cell(int row, int column, double number);
  }

  CubeSchema cube();

  Axis rows();

  Axis columns();

  /** Whether more rows follow this page. */
  boolean hasMoreRows();

  Value value(int row, int column);

  /** Returns a cell without boxing: 0 if it is null, NaN if it is text or an error. */
  double number(int row, int column);

  boolean isNull(int row, int column);

  /** Returns the cell's element names, one for each of the cube's dimensions in order. */
  List<String> address(int row, int column);

  /** Returns the number of cells that are not null. */
  int filledCells();

  /** Visits the cells that are not null, row by row. */
  void forEach(Visitor visitor);
}
