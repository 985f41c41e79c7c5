package dev.orthant.storage.cube;

import dev.orthant.model.Area;

/** A base or consolidated cell that keeps its stored value, whatever that is, while it is held. */
public record Hold(Area cell) {
  public static Hold at(int[] address) {
    return new Hold(Area.ofCell(address));
  }

  public int[] address() {
    return cell.firstCell();
  }
}
