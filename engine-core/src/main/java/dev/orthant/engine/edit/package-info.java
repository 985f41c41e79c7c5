/**
 * Carries stored cells from one version of a schema to another. Start at {@link
 * dev.orthant.engine.edit.Rekeying}.
 *
 * <p>A cell that has no place in the other version is handed to the caller, and never just lost.
 */
@NullMarked
package dev.orthant.engine.edit;

import org.jspecify.annotations.NullMarked;
