/**
 * Writes a database as model files. Start at {@link dev.orthant.connectors.export.ModelExporter}.
 *
 * <p>Loading them gives the same model and the same stored cells, to the bit. What CSV would alter
 * is therefore written as JSON.
 */
@NullMarked
package dev.orthant.connectors.export;

import org.jspecify.annotations.NullMarked;
