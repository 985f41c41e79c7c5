package dev.orthant.reference;

import dev.orthant.Transaction;
import java.util.function.Consumer;

/**
 * A transaction for the engine, and what the reference makes of it.
 *
 * @param after counts only if it is committed
 */
record Change(
    String description, Consumer<Transaction> action, StoredCells.Outcome outcome, State after) {}
