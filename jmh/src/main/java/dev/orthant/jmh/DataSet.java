package dev.orthant.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that holds the planning model and the extended one, at one size. */
record DataSet(Path folder, long rows) {
  private static final long SEED = 1;

  /** Returns the data set of this size beneath {@code parent}, generating it the first time. */
  static DataSet in(Path parent, long rows) throws IOException {
    Path folder = parent.resolve("planning-" + rows).toAbsolutePath();
    // Written last, so that a run that was interrupted is not mistaken for a whole data set.
    Path complete = folder.resolve("complete");
    if (!Files.exists(complete)) {
      PlanningModel.generate(folder, rows, SEED);
      ExtendedModel.generate(folder, rows, SEED);
      Files.createFile(complete);
    }
    return new DataSet(folder, rows);
  }
}
