package dev.orthant.reference;

/** Whether a model's rules may do the two things that the engine calculates a cell at a time. */
record Hazards(boolean cycles, boolean addressesFromValues) {
  /** As in real models, where both are rare. */
  static Hazards seldom(Dice dice) {
    return new Hazards(dice.chance(0.03), dice.chance(0.03));
  }

  static Hazards often(Dice dice) {
    return new Hazards(dice.chance(0.8), dice.chance(0.5));
  }
}
