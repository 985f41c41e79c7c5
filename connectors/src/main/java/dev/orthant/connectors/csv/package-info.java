/**
 * The one path by which CSV is read. Start at {@link dev.orthant.connectors.csv.CsvFile}.
 *
 * <p>A file is cut into blocks of whole rows, which threads parse side by side. Every row knows its
 * line, and of several faults the earliest is reported. Nothing is allocated for a row or a field
 * unless its text is asked for.
 */
@NullMarked
package dev.orthant.connectors.csv;

import org.jspecify.annotations.NullMarked;
