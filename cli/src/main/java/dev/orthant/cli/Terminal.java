package dev.orthant.cli;

import java.io.PrintWriter;
import java.io.Writer;

/**
 * Where a command writes.
 *
 * @param out takes results; unlike a {@code PrintWriter} it reports a full disk or a closed pipe
 * @param err takes everything else
 * @param interactive whether a person is watching {@code err}
 */
record Terminal(Writer out, PrintWriter err, boolean interactive) {}
