/**
 * The way from text to rules: {@link dev.orthant.rules.compile.RuleCompiler} parses, then binds.
 */
@NullMarked
package dev.orthant.rules.compile;

import org.jspecify.annotations.NullMarked;
