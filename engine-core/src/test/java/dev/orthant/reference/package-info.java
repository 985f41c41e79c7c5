/**
 * The engine's plain twin, and the property test that holds the two equal. Start at {@link
 * dev.orthant.reference.EngineEqualsReferenceTest}.
 *
 * <p>{@link dev.orthant.reference.ReferenceEvaluator} calculates a cell at a time from its own map
 * of stored cells. It shares the bound rules and the function library with the engine, and nothing
 * else. A seed determines a whole {@link dev.orthant.reference.Scenario}.
 */
package dev.orthant.reference;
