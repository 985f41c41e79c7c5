package dev.orthant.gpu;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;

/** Loads the system's OpenCL library before JOCL tries to, since JOCL prints when there is none. */
final class Loader {
  private static final List<String> NAMES = List.of("libOpenCL.so.1", "libOpenCL.so", "OpenCL.dll");

  /** Where Linux looks and {@code java.library.path} may not. */
  private static final List<String> SYSTEM_FOLDERS =
      List.of("/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/local/lib");

  private Loader() {}

  /** Returns whether there is a library. */
  static boolean load() {
    if (System.getProperty("os.name", "").startsWith("Mac")) {
      return true;
    }
    String[] folders = System.getProperty("java.library.path", "").split(File.pathSeparator, -1);
    return loadFrom(Stream.concat(Stream.of(folders), SYSTEM_FOLDERS.stream()).toList());
  }

  static boolean loadFrom(List<String> folders) {
    return folders.stream()
        .flatMap(folder -> NAMES.stream().map(name -> new File(folder, name)))
        .anyMatch(file -> file.isAbsolute() && file.isFile() && load(file));
  }

  private static boolean load(File library) {
    try {
      System.load(library.getPath());
      return true;
    } catch (UnsatisfiedLinkError unusable) {
      return false;
    }
  }
}
