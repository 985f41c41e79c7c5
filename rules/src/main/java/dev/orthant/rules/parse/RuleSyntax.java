package dev.orthant.rules.parse;

import dev.orthant.rules.Rule;
import java.util.List;

/**
 * A rule as it was written.
 *
 * @param markers those after {@code @}
 */
public record RuleSyntax(
    List<Item> target, Rule.Scope scope, Syntax body, List<Syntax> markers, Span span) {}
