package dev.orthant.gpu;

import dev.orthant.engine.device.DeviceException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** The calls to one device, through one queue that runs in order. Not thread-safe. */
class Driver {
  private static final Set<Integer> PASSING_FAULTS =
      Set.of(
          CL.CL_MEM_OBJECT_ALLOCATION_FAILURE,
          CL.CL_OUT_OF_HOST_MEMORY,
          CL.CL_OUT_OF_RESOURCES,
          CL.CL_INVALID_BUFFER_SIZE,
          CL.CL_INVALID_WORK_GROUP_SIZE,
          CL.CL_BUILD_PROGRAM_FAILURE);

  private final cl_device_id device;
  private final cl_context context;
  private final cl_command_queue queue;
  private final List<cl_event> launched = new ArrayList<>();
  private long heldBytes;

  /** Memory on the device. */
  record Buffer(cl_mem memory, long bytes) {}

  /** A compiled program, and its one kernel. */
  record Kernel(cl_program program, cl_kernel kernel) {}

  /** One of OpenCL's calls that give a property. */
  interface Query {
    void ask(long size, @Nullable Pointer out, long @Nullable [] length);
  }

  @SuppressWarnings("deprecation") // OpenCL 1.2 has no other way to make a queue
  Driver(cl_device_id device) throws DeviceException {
    this.device = device;
    this.context =
        create(
            "opening the device",
            status -> CL.clCreateContext(null, 1, new cl_device_id[] {device}, null, null, status));
    this.queue =
        create(
            "opening the device",
            status ->
                CL.clCreateCommandQueue(context, device, CL.CL_QUEUE_PROFILING_ENABLE, status));
  }

  long heldBytes() {
    return heldBytes;
  }

  Buffer allocate(long bytes) throws DeviceException {
    cl_mem memory =
        create(
            "allocating memory",
            status -> CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, bytes, null, status));
    heldBytes += bytes;
    return new Buffer(memory, bytes);
  }

  /** The memory is freed once the commands that use it have ended. */
  void release(Buffer buffer) {
    heldBytes -= buffer.bytes;
    quietly(() -> CL.clReleaseMemObject(buffer.memory));
  }

  void write(Buffer buffer, long position, Pointer data, long bytes) throws DeviceException {
    call(
        "writing to the device",
        () ->
            CL.clEnqueueWriteBuffer(
                queue, buffer.memory, true, position, bytes, data, 0, null, null));
  }

  void read(Buffer buffer, long position, Pointer data, long bytes) throws DeviceException {
    call(
        "reading from the device",
        () ->
            CL.clEnqueueReadBuffer(
                queue, buffer.memory, true, position, bytes, data, 0, null, null));
  }

  void fill(Buffer buffer, long word, long bytes) throws DeviceException {
    Pointer pattern = Pointer.to(new long[] {word});
    call(
        "clearing memory",
        () ->
            CL.clEnqueueFillBuffer(
                queue, buffer.memory, pattern, Long.BYTES, 0, bytes, 0, null, null));
  }

  void copy(Buffer from, Buffer to) throws DeviceException {
    call(
        "copying memory",
        () ->
            CL.clEnqueueCopyBuffer(queue, from.memory, to.memory, 0, 0, from.bytes, 0, null, null));
  }

  Kernel build(String source) throws DeviceException {
    cl_program program =
        create(
            "building a kernel",
            status ->
                CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, status));
    try {
      // Some compilers print their warnings.
      call("building a kernel", () -> CL.clBuildProgram(program, 0, null, "-w", null, null));
      return new Kernel(
          program,
          create("building a kernel", status -> CL.clCreateKernel(program, "run", status)));
    } catch (DeviceException e) {
      String log =
          text(
              (size, out, length) ->
                  CL.clGetProgramBuildInfo(
                      program, device, CL.CL_PROGRAM_BUILD_LOG, size, out, length));
      quietly(() -> CL.clReleaseProgram(program));
      throw new DeviceException(e.kind(), e.reason() + ": " + log.lines().findFirst().orElse(""));
    }
  }

  void release(Kernel kernel) {
    quietly(() -> CL.clReleaseKernel(kernel.kernel));
    quietly(() -> CL.clReleaseProgram(kernel.program));
  }

  /** Starts a kernel, whose arguments are some buffers and then some numbers. */
  void launch(Kernel kernel, long groups, int groupSize, List<Buffer> buffers, long... numbers)
      throws DeviceException {
    for (int index = 0; index < buffers.size(); index++) {
      setArgument(kernel, index, Sizeof.cl_mem, Pointer.to(buffers.get(index).memory));
    }
    for (int index = 0; index < numbers.length; index++) {
      setArgument(
          kernel, buffers.size() + index, Long.BYTES, Pointer.to(new long[] {numbers[index]}));
    }
    long[] all = {groups * groupSize};
    long[] group = {groupSize};
    cl_event event = new cl_event();
    call(
        "starting a kernel",
        () -> CL.clEnqueueNDRangeKernel(queue, kernel.kernel, 1, null, all, group, 0, null, event));
    launched.add(event);
    call("starting a kernel", () -> CL.clFlush(queue));
  }

  /** Waits for all commands, and returns how long the kernels since the last wait took. */
  long await() throws DeviceException {
    try {
      call("waiting for the device", () -> CL.clFinish(queue));
      long nanos = 0;
      for (cl_event event : launched) {
        // A kernel that broke off has no times, so this also finds that.
        nanos +=
            timeOf(event, CL.CL_PROFILING_COMMAND_END)
                - timeOf(event, CL.CL_PROFILING_COMMAND_START);
      }
      return nanos;
    } finally {
      launched.forEach(event -> quietly(() -> CL.clReleaseEvent(event)));
      launched.clear();
    }
  }

  void close() {
    quietly(() -> CL.clReleaseCommandQueue(queue));
    quietly(() -> CL.clReleaseContext(context));
  }

  static String text(Query query) {
    long[] length = {0};
    query.ask(0, null, length);
    byte[] bytes = new byte[(int) length[0] + 1];
    query.ask(bytes.length, Pointer.to(bytes), null);
    return new String(bytes, StandardCharsets.UTF_8).trim();
  }

  /** Throws unless the status is success. */
  static void check(String action, int status) throws DeviceException {
    if (status != CL.CL_SUCCESS) {
      throw new DeviceException(
          PASSING_FAULTS.contains(status) ? DeviceException.Kind.FAILED : DeviceException.Kind.LOST,
          action + " failed with " + CL.stringFor_errorCode(status));
    }
  }

  private void setArgument(Kernel kernel, int index, long bytes, Pointer value)
      throws DeviceException {
    call("starting a kernel", () -> CL.clSetKernelArg(kernel.kernel, index, bytes, value));
  }

  private static long timeOf(cl_event event, int moment) throws DeviceException {
    long[] nanos = {0};
    call(
        "running a kernel",
        () -> CL.clGetEventProfilingInfo(event, moment, Long.BYTES, Pointer.to(nanos), null));
    return nanos[0];
  }

  private static void call(String action, IntSupplier call) throws DeviceException {
    check(action, quietly(call));
  }

  /** Whether JOCL throws or returns a status is one switch for the whole process, and not ours. */
  private static int quietly(IntSupplier call) {
    try {
      return call.getAsInt();
    } catch (CLException e) {
      return e.getStatus();
    }
  }

  private static <T> T create(String action, Function<int[], T> call) throws DeviceException {
    int[] status = {CL.CL_SUCCESS};
    List<T> created = new ArrayList<>();
    call(
        action,
        () -> {
          created.add(call.apply(status));
          return status[0];
        });
    return created.get(0);
  }
}
