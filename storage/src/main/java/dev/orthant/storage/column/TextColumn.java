package dev.orthant.storage.column;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Strings as codes into a dictionary of the distinct ones. No row is null. */
public final class TextColumn implements ValueColumn {
  private static final ColumnStatistics STATISTICS =
      new ColumnStatistics(false, Double.POSITIVE_INFINITY, -1, true);

  private final IntColumn codes;
  private final List<String> dictionary;

  public TextColumn(List<String> texts) {
    Map<String, Integer> codeOfText = new LinkedHashMap<>();
    long[] encoded =
        texts.stream()
            .mapToLong(text -> codeOfText.computeIfAbsent(text, unused -> codeOfText.size()))
            .toArray();
    this.codes = IntColumn.encode(encoded, encoded.length);
    this.dictionary = List.copyOf(codeOfText.keySet());
  }

  TextColumn(IntColumn codes, List<String> dictionary) {
    this.codes = codes;
    this.dictionary = List.copyOf(dictionary);
  }

  IntColumn codes() {
    return codes;
  }

  List<String> dictionary() {
    return dictionary;
  }

  @Override
  public double get(int row) {
    return Double.NaN;
  }

  @Override
  public String object(int row) {
    return dictionary.get((int) codes.get(row));
  }

  @Override
  public void read(Batch batch, double[] out) {
    Arrays.fill(out, 0, batch.count, Double.NaN);
  }

  @Override
  public ColumnStatistics statistics() {
    return STATISTICS;
  }

  @Override
  public long bytes() {
    return codes.bytes() + dictionary.stream().mapToLong(text -> 44L + text.length()).sum();
  }
}
