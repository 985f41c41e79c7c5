package dev.orthant.engine.report;

import java.util.List;

/**
 * A finished page of a report.
 *
 * @param columns the elements of each column
 */
public record Report(Cells cells, List<int[]> columns, boolean hasMoreRows) {}
