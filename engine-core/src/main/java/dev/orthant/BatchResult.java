package dev.orthant;

import dev.orthant.model.OrthantException;
import java.util.List;

/**
 * What a batch of writes did.
 *
 * @param written the sum of the writes that were made
 * @param hidden the indexes in the batch of those that a rule hides
 */
public record BatchResult(WriteResult written, List<Integer> hidden, List<Refusal> refusals) {
  public BatchResult {
    hidden = List.copyOf(hidden);
    refusals = List.copyOf(refusals);
  }

  /** The write at an index of the batch, from 0, and why it was refused. */
  public record Refusal(int index, CellWrite write, OrthantException.Code code, String reason) {}
}
