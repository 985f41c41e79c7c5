package dev.orthant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFormatTest {
  @TempDir Path model;

  @BeforeEach
  void writeModel() throws IOException {
    Files.writeString(
        model.resolve("model.json"),
        """
        {"dimensions": [
           {"name": "City", "elements": [
             {"name": "All", "children": [["東京", 1], ["Paris, TX", 1], ["-5", 1], ["@home", 1]]},
             {"name": "東京"}, {"name": "Paris, TX"}, {"name": "-5"}, {"name": "@home"}]},
           {"name": "Measure", "elements": [
             {"name": "Units"}, {"name": "Share"}, {"name": "Note", "type": "string"},
             {"name": "Loop"}]}],
         "cubes": [{"name": "C", "dimensions": ["City", "Measure"],
           "cells": [[["東京", "Units"], 1234567], [["Paris, TX", "Units"], -20],
                     [["東京", "Share"], 1500.5], [["Paris, TX", "Share"], 0.123456789],
                     [["東京", "Note"], "say \\"hi\\"\\nnow"], [["-5", "Note"], "=1+1"]],
           "rules": ["['Loop', 'Paris, TX'] = ['Loop']"]}]}
        """);
  }

  @Test
  void tableIsAlignedAndIndentedWithoutEmptyRows() {
    assertThat(query("--rows City --columns Measure=Units,Share,Note"))
        .isEqualTo(
            """
            City             Units       Share  Note
            -----------  ---------  ----------  ------------
            All          1,234,547  1,500.62
              東京       1,234,567  1,500.50    say "hi" now
              Paris, TX        -20      0.1235
              -5                                =1+1
            """);
  }

  @Test
  void tableNamesAnOuterElementOnce() {
    assertThat(query("--rows Measure=Units,Share --rows City=children(All)"))
        .isEqualTo(
            """
            Measure  City                value
            -------  ---------  --------------
            Units    東京       1,234,567.00
                     Paris, TX        -20.00
            Share    東京           1,500.50
                     Paris, TX          0.1235
            """);
  }

  @Test
  void tableHasAHeadingLineForEachNestedColumn() {
    assertThat(query("--columns City=All --columns Measure=Units,Share"))
        .isEqualTo(
            """
                  All       All
                Units     Share
            ---------  --------
            1,234,547  1,500.62
            """);
  }

  @Test
  void tableExplainsItsErrors() {
    assertThat(query("--rows City=children(All) --where Measure=Loop"))
        .contains("Paris, TX  #ERROR\n")
        .containsPattern("\n\n#ERROR in \\[Paris, TX, Loop]: \\S.*\n$");
  }

  @Test
  void csvQuotesTextAndDisarmsFormulas() {
    assertThat(query("--rows City=children(All) --columns Measure --include-empty --format csv"))
        .isEqualTo(
            """
            City,Units,Share,Note,Loop
            東京,1234567,1500.5,"say ""hi""
            now",
            "Paris, TX",-20,0.123456789,,#ERROR
            -5,,,'=1+1,
            '@home,,,,
            """);
  }

  @Test
  void cellsHasEveryDimension() {
    assertThat(query("--columns Measure=Units,Note,Loop --format cells"))
        .isEqualTo("City,Measure,value\nAll,Units,1234547\nAll,Loop,#ERROR\n");
  }

  @Test
  void jsonKeepsTypesAndMessages() {
    assertThat(query("--rows City=-5,All --columns Measure=Units,Note --format json"))
        .isEqualTo(
            """
            {"cube":"C","rowDimensions":["City"],"columnDimensions":["Measure"],\
            "columns":[["Units"],["Note"]],"rows":[{"elements":["-5"],"values":[null,"=1+1"]},\
            {"elements":["All"],"values":[1234547,null]}],"hasMoreRows":false}
            """);
    assertThat(query("--where Measure=Loop --format json"))
        .containsPattern("\"values\":\\[\\{\"error\":\"#ERROR\",\"message\":\"[^\"]");
  }

  private String query(String options) {
    return Outcome.on(model, "query", "--cube C " + options).result();
  }
}
