package dev.orthant.gpu;

import dev.orthant.engine.device.Accelerator;
import dev.orthant.engine.device.DeviceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** An OpenCL device as its driver describes it. */
record OpenClDevice(cl_device_id id, Accelerator.Description description, boolean isIntegrated)
    implements Accelerator.Found {
  /** Limits the bytes of columns that a device keeps. */
  private static final String MEMORY_PROPERTY = "orthant.deviceMemory";

  private static final int MOST = 64;
  private static final List<String> EXTENSIONS =
      List.of("cl_khr_fp64", "cl_khr_int64_base_atomics");

  /** Leaves out those that cannot run the kernels, and those whose driver does not answer. */
  static List<OpenClDevice> all() {
    List<OpenClDevice> devices = new ArrayList<>();
    cl_platform_id[] platforms = new cl_platform_id[MOST];
    for (int index = count(found -> CL.clGetPlatformIDs(MOST, platforms, found)); index-- > 0; ) {
      cl_platform_id platform = platforms[index];
      cl_device_id[] ids = new cl_device_id[MOST];
      int count =
          count(found -> CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, MOST, ids, found));
      Arrays.stream(ids, 0, count)
          .filter(OpenClDevice::isUsable)
          .map(OpenClDevice::describe)
          .forEach(devices::add);
    }
    return devices;
  }

  @Override
  public Accelerator open() throws DeviceException {
    return new OpenClAccelerator(SignalGuard.during(() -> new Driver(id)), Tuning.of(this));
  }

  int maxGroupSize() {
    return (int) number(id, CL.CL_DEVICE_MAX_WORK_GROUP_SIZE);
  }

  private static int count(Consumer<int[]> listing) {
    int[] count = {0};
    try {
      listing.accept(count);
    } catch (CLException none) {
      return 0;
    }
    return Math.min(count[0], MOST);
  }

  private static boolean isUsable(cl_device_id id) {
    return number(id, CL.CL_DEVICE_AVAILABLE) != 0
        && number(id, CL.CL_DEVICE_COMPILER_AVAILABLE) != 0
        && number(id, CL.CL_DEVICE_ENDIAN_LITTLE) != 0
        && EXTENSIONS.stream().allMatch(text(id, CL.CL_DEVICE_EXTENSIONS)::contains);
  }

  private static OpenClDevice describe(cl_device_id id) {
    // Columns share one buffer, and growing it takes room for a copy.
    long memory =
        Math.min(
            number(id, CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
            number(id, CL.CL_DEVICE_GLOBAL_MEM_SIZE) / 2);
    return new OpenClDevice(
        id,
        new Accelerator.Description(
            text(id, CL.CL_DEVICE_NAME),
            text(id, CL.CL_DEVICE_VERSION) + ", driver " + text(id, CL.CL_DRIVER_VERSION),
            Math.min(memory, Long.getLong(MEMORY_PROPERTY, memory)),
            (number(id, CL.CL_DEVICE_TYPE) & CL.CL_DEVICE_TYPE_CPU) != 0),
        number(id, CL.CL_DEVICE_HOST_UNIFIED_MEMORY) != 0);
  }

  private static long number(cl_device_id id, int property) {
    long[] value = {0};
    CL.clGetDeviceInfo(id, property, Sizeof.cl_long, Pointer.to(value), null);
    return value[0];
  }

  private static String text(cl_device_id id, int property) {
    return Driver.text((size, out, length) -> CL.clGetDeviceInfo(id, property, size, out, length));
  }
}
