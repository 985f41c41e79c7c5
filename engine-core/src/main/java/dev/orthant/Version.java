package dev.orthant;

import dev.orthant.engine.catalog.Catalog;

/** All that a database holds, as one commit left it. */
record Version(Commit commit, Catalog catalog) {
  static final Version EMPTY = new Version(Commit.NONE, Catalog.EMPTY);
}
