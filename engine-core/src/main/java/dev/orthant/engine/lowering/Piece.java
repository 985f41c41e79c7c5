package dev.orthant.engine.lowering;

import dev.orthant.engine.expr.Expr;
import dev.orthant.model.Area;

/** A formula that gives the values of an area's cells. */
public record Piece(Area area, Expr formula) {}
