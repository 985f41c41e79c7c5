package dev.orthant.connectors.model;

import dev.orthant.Database;
import dev.orthant.Orthant;
import dev.orthant.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small, sound model on disk, in which a test replaces one file. */
final class ModelFolder implements AutoCloseable {
  static final String MODEL =
      """
      {"dimensions": [
         {"name": "Month", "elements": "month.csv"},
         {"name": "Measure", "elements": "measure.csv"}],
       "cubes": [
         {"name": "Sales", "dimensions": ["Month", "Measure"],
          "cells": "sales.csv", "rules": "sales.rules"}]}
      """;

  final Path path;
  final Database db = Orthant.inMemory(Settings.defaults().withThreads(3));

  ModelFolder(Path path) {
    this.path = path;
    with("model.json", MODEL);
    with("month.csv", "element,parent\nJan,Q1\nFeb,Q1\nQ1,\n");
    with("measure.csv", "element,type\nUnits,\nPrice,numeric\nRevenue,\nNote,string\n");
    with("sales.csv", "Month,Units,Price\nJan,5,2.5\nFeb,7,3\n");
    with("sales.rules", "// A comment\n['Revenue'] = B: ['Units']\n  * ['Price']\n");
  }

  ModelFolder with(String file, String text) {
    try {
      Files.writeString(path.resolve(file), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Database load() {
    ModelLoader.load(path, db);
    return db;
  }

  @Override
  public void close() {
    db.close();
  }
}
