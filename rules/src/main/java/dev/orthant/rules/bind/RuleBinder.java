package dev.orthant.rules.bind;

import dev.orthant.model.Area;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Schema;
import dev.orthant.rules.Expression;
import dev.orthant.rules.Rule;
import dev.orthant.rules.parse.RuleSyntax;
import dev.orthant.rules.parse.SourceText;

/** Binds the rules of one text to one cube. */
public final class RuleBinder {
  private final SourceText source;
  private final CubeSchema cube;
  private final Schema schema;

  public RuleBinder(SourceText source, CubeSchema cube, Schema schema) {
    this.source = source;
    this.cube = cube;
    this.schema = schema;
  }

  /** Returns the bound rule, or refuses. */
  public Rule bind(RuleSyntax rule) {
    String text = source.text(rule.span());
    Resolver resolver = new Resolver(source, cube, schema);
    Area target = new AreaBinder(resolver).target(rule.target());
    ExpressionBinder expressions = new ExpressionBinder(resolver, text);
    Expression body = expressions.bind(rule.body());
    // The engine finds the filled cells by itself, so markers are only checked.
    rule.markers().forEach(expressions::bind);
    return new Rule(cube, target, rule.scope(), body, text, source.origin(rule.span()));
  }
}
