/**
 * The operators and functions of the rule language, one enum for each family.
 *
 * <p>Every operation is pure, and independent of locale and time zone. A calculation on numbers is
 * written once, as a kernel, from which its form for values is derived.
 *
 * <p>Results are as sparse as the language allows. False is null, and so is a result of 0 when the
 * first argument is null or, for a function of a list, when all arguments are.
 */
@NullMarked
package dev.orthant.rules.function;

import org.jspecify.annotations.NullMarked;
