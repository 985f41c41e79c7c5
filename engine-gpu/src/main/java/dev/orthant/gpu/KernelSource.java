package dev.orthant.gpu;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Prints kernels. The source is made of fixed text and numbers alone: nothing that a user wrote is
 * in it.
 */
final class KernelSource {
  private static final String SCAN = Kernels.resource("scan.cl");
  private static final String SUMMING = Kernels.resource("summing.cl");
  private static final String LISTING = Kernels.resource("listing.cl");
  private static final Pattern GAP = Pattern.compile("\\$\\{(\\w+)}");
  private static final String INTERPRETER =
      fill(
          Kernels.resource("general.cl"),
          Map.of("registers", Bytecode.REGISTERS, "cases", cases()));
  private static final Map<List<Object>, String> GENERAL = new ConcurrentHashMap<>();

  private KernelSource() {}

  /** Returns the kernel that has a program's steps, and no others, as straight code. */
  static String fused(ScanProgram program, boolean bySlot) {
    StringBuilder vectors = new StringBuilder();
    StringBuilder steps = new StringBuilder();
    StringBuilder ends = new StringBuilder();
    for (int index = 0; index < program.steps().size(); index++) {
      ScanProgram.Step step = program.steps().get(index);
      IntFunction<String> immediate =
          n -> Integer.toString(ScanProgram.Step.operand(step.immediates(), n));
      String code =
          step.opcode().code(n -> "x" + ScanProgram.Step.operand(step.registers(), n), immediate);
      Map<String, Object> gaps =
          Map.of(
              "x",
              "x" + index,
              "code",
              code,
              "first",
              immediate.apply(1),
              "span",
              immediate.apply(2));
      Opcode.Kind kind = step.opcode().kind();
      vectors.append(fill(forEightRows(kind), gaps));
      steps.append("      ").append(fill(forOneRow(kind), gaps)).append('\n');
      ends.append(kind == Opcode.Kind.JOIN ? "}" : "");
    }
    String parameters =
        IntStream.range(0, program.parameterCount())
            .mapToObj(n -> "parameters[" + n + "]")
            .collect(joining(", "));
    return scan(
        program.results().intStream().mapToObj(register -> "x" + register).toList(),
        bySlot,
        Map.of(
            "definitions", "#define PARAMETER(index) constants[index]",
            "constants", "  const long constants[] = {" + parameters + "};",
            "vectors", vectors,
            "steps", steps,
            "ends", ends));
  }

  /** Returns the kernel that runs any program with so many outputs, given as {@link Bytecode}. */
  static String general(int lanes, boolean bySlot) {
    return GENERAL.computeIfAbsent(
        List.of(lanes, bySlot),
        unused ->
            scan(
                IntStream.rangeClosed(0, lanes).mapToObj(index -> "RESULT(" + index + ")").toList(),
                bySlot,
                Map.of(
                    "definitions", INTERPRETER,
                    "constants", "  Machine machine = {{0}};",
                    "vectors", "",
                    "steps",
                        "      for (machine.started = false; next_result(&machine, heap, slice, parameters, row, i);) {",
                    "ends", "}")));
  }

  private static String forEightRows(Opcode.Kind kind) {
    return switch (kind) {
      case VALUES -> "    double ${x}s[8]; vstore8(${code}, 0, ${x}s);\n";
      case IDS ->
          """
              int ${x}s[8]; vstore8(${code} - (int) PARAMETER(${first}), 0, ${x}s);
              passing &= as_uint8(vload8(0, ${x}s)) <= (uint) PARAMETER(${span});
              if (!any(passing)) continue;
          """;
      case SCALAR, SKIP, JOIN -> "";
    };
  }

  private static String forOneRow(Opcode.Kind kind) {
    return switch (kind) {
      case SCALAR -> "const long ${x} = ${code};";
      case VALUES -> "const long ${x} = as_long(${x}s[i]);";
      case IDS -> "const long ${x} = ${x}s[i];";
      case SKIP -> "if (${code}) continue;";
      case JOIN -> "for (long ${x} = ${code}[0]; ${x} < ${code}[1]; ${x}++) {";
    };
  }

  private static String interpreted(Opcode.Kind kind) {
    return switch (kind) {
      case SCALAR -> "result = ${code};";
      case VALUES -> "vstore8(${code}, 0, values_of_rows); result = as_long(values_of_rows[i]);";
      case IDS ->
          "vstore8(${code}, 0, ids_of_rows); result = ids_of_rows[i] - PARAMETER(n[1]);"
              + " skip = result < 0 || result > PARAMETER(n[2]);";
      case SKIP -> "skip = ${code};";
      case JOIN ->
          "result = ${code}[0]; skip = result == ${code}[1]; if (!skip) machine->joins[machine->depth++] = next;";
    };
  }

  private static String cases() {
    StringBuilder cases = new StringBuilder();
    for (int number = 0; number < Opcode.ALL.size(); number++) {
      Opcode opcode = Opcode.ALL.get(number);
      String code = opcode.code(List.of("a", "b", "c")::get, index -> "n[" + index + "]");
      cases.append(
          "      case "
              + number
              + ": "
              + fill(interpreted(opcode.kind()), Map.of("code", code))
              + " break;\n");
    }
    return cases.toString();
  }

  /** Takes the expressions for the key and the outputs, and the code that leads up to them. */
  private static String scan(List<String> results, boolean bySlot, Map<String, Object> code) {
    Map<String, Object> gaps = new HashMap<>(code);
    gaps.put("sink", bySlot ? SUMMING : LISTING);
    gaps.put("lanes", results.size() - 1);
    gaps.put("key", results.get(0));
    gaps.put(
        "outputs",
        results.stream().skip(1).map(x -> "as_double(" + x + ")").collect(joining(", ")));
    return fill(SCAN, gaps);
  }

  private static String fill(String template, Map<String, Object> gaps) {
    return GAP.matcher(template)
        .replaceAll(
            gap -> Matcher.quoteReplacement(requireNonNull(gaps.get(gap.group(1))).toString()));
  }
}
