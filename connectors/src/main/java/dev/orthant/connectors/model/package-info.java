/**
 * Loads a model from its JSON file and the CSV and rules files that it names. Start at {@link
 * dev.orthant.connectors.model.ModelLoader}.
 *
 * <p>A model is loaded whole or not at all, and every refusal names a file, a line and the cause.
 */
@NullMarked
package dev.orthant.connectors.model;

import org.jspecify.annotations.NullMarked;
