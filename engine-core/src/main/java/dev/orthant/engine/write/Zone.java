package dev.orthant.engine.write;

import dev.orthant.model.Area;
import dev.orthant.model.OrthantException;
import java.util.List;

/**
 * The base cells that one write is spread over.
 *
 * @param name what the write is aimed at, for messages
 * @param kept the parts of the area that must not change; they may overlap
 * @param holds the held cells that are the cause, for messages
 */
public record Zone(Area area, String name, List<Area> kept, List<String> holds) {
  private static final int MAX_HOLDS_NAMED = 10;

  boolean keeps(int[] address) {
    for (Area part : kept) {
      if (part.contains(address)) {
        return true;
      }
    }
    return false;
  }

  void checkHasFreeCells() {
    if (kept.isEmpty() || kept.stream().mapToDouble(Area::cells).sum() < area.cells() / 2) {
      return;
    }
    List<Area> free = List.of(area);
    for (Area part : kept) {
      free = free.stream().flatMap(rest -> rest.minus(part).stream()).toList();
    }
    if (free.isEmpty()) {
      throw refuse("no base cell is left that may change");
    }
  }

  /** Returns a refusal that names the holds, if there are any. */
  OrthantException refuse(String reason) {
    String message = "cannot write to " + name + ": " + reason;
    return holds.isEmpty()
        ? Draft.refused(message)
        : new OrthantException(OrthantException.Code.HELD, message + "; held: " + list(holds));
  }

  static String list(List<String> holds) {
    int named = Math.min(holds.size(), MAX_HOLDS_NAMED);
    return String.join(", ", holds.subList(0, named))
        + (named < holds.size() ? " and " + (holds.size() - named) + " more" : "");
  }
}
