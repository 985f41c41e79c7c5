package dev.orthant.rules.parse;

/** The name of an element, dimension, cube or function, without its quotes. */
public record Name(String text, Span span) {}
