/** What a query may spend. Every stage, from planning to listing, answers to the same budget. */
@NullMarked
package dev.orthant.engine.limits;

import org.jspecify.annotations.NullMarked;
