package dev.orthant.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A line of the planning model's sales file: six elements, then units and price. */
record SalesRow(List<String> fields) {
  private static final int ELEMENTS = 6;

  /** Returns the file's lines after the header. The caller closes the stream. */
  @SuppressWarnings("StreamResourceLeak")
  static Stream<String> lines(Path folder) throws IOException {
    return Files.lines(folder.resolve("sales.csv")).skip(1);
  }

  static SalesRow parse(String line) {
    return new SalesRow(List.of(line.split(",", -1)));
  }

  boolean isActual() {
    return fields.get(0).equals("Actual");
  }

  String customer() {
    return fields.get(3);
  }

  String product() {
    return fields.get(4);
  }

  List<String> unitsCell() {
    return Stream.concat(fields.stream().limit(ELEMENTS), Stream.of("Units")).toList();
  }

  double units() {
    return Double.parseDouble(fields.get(ELEMENTS));
  }
}
