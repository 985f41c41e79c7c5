/**
 * JSON as a tree in which every value knows its line, so that a value of the wrong shape is refused
 * where it stands. Start at {@link dev.orthant.connectors.json.Json#read}.
 */
@NullMarked
package dev.orthant.connectors.json;

import org.jspecify.annotations.NullMarked;
