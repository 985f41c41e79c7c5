package dev.orthant;

import dev.orthant.model.OrthantException;

/** A {@link BulkLoad} named one cell twice. */
public final class DuplicateCellException extends OrthantException {
  private static final long serialVersionUID = 1L;

  private final String cell;
  private final int firstLine;
  private final int secondLine;

  public DuplicateCellException(String cell, int firstLine, int secondLine) {
    super(
        Code.INVALID_WRITE,
        "lines %d and %d both give cell %s; load with Duplicates.SUM to add them up"
            .formatted(firstLine, secondLine, cell));
    this.cell = cell;
    this.firstLine = firstLine;
    this.secondLine = secondLine;
  }

  /** Returns the cell, as {@code Sales[Jan, Units]}. */
  public String cell() {
    return cell;
  }

  public int firstLine() {
    return firstLine;
  }

  public int secondLine() {
    return secondLine;
  }
}
