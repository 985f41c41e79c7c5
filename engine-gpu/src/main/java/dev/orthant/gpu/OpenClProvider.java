package dev.orthant.gpu;

import dev.orthant.engine.device.Accelerator;
import java.util.Comparator;
import java.util.List;

/** Finds the OpenCL devices that have doubles and 64-bit atomics. */
public final class OpenClProvider implements Accelerator.Provider {
  @Override
  public List<Accelerator.Found> find() {
    return List.copyOf(devices());
  }

  static List<OpenClDevice> devices() {
    if (!Loader.load()) {
      return List.of();
    }
    // JOCL otherwise unpacks its library to one fixed file, which crashes JVMs that start together.
    System.setProperty("uniqueLibraryNames", "true");
    try {
      return SignalGuard.during(OpenClDevice::all).stream()
          .sorted(
              Comparator.comparing((OpenClDevice device) -> device.description().sharesCores())
                  .thenComparing(OpenClDevice::isIntegrated)
                  .thenComparing(device -> -device.description().memory()))
          .toList();
    } catch (LinkageError noNativeLibrary) {
      return List.of();
    }
  }
}
