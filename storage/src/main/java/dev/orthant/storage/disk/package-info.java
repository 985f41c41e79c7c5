/**
 * A database's files. Start at {@link dev.orthant.storage.disk.Store}; {@code docs/database.md}
 * gives the format.
 *
 * <p>A commit that has been awaited survives a crash, any other is wholly present or wholly absent,
 * and damage is reported, never served. All file access goes through {@link
 * dev.orthant.storage.disk.Directory}, so that tests can fail each step in turn.
 */
@NullMarked
package dev.orthant.storage.disk;

import org.jspecify.annotations.NullMarked;
