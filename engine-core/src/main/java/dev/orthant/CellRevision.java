package dev.orthant;

import dev.orthant.rules.Value;

/** What one commit did to a cell's stored value. */
public record CellRevision(Commit commit, Value before, Value after) {}
