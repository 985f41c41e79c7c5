package dev.orthant;

import dev.orthant.rules.Value;
import java.util.List;

/** A base or string cell whose stored value differs between two versions. */
public record ChangedCell(String cube, List<String> cell, Value before, Value after) {}
