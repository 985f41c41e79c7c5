// Reads a scan's steps as data, in the form that Bytecode gives them.

#define PARAMETER(index) parameters[index]

// A program is the registers of the key and the lanes, and then its steps.
#define RESULT(index) machine.x[TABLE(0)[index]]

typedef struct {
  long opcode;
  long target;
  long registers[3];
  long immediates[3];
} Step;

typedef struct {
  long x[${registers}];
  int joins[${registers}];
  int depth;
  bool started;
} Machine;

// Runs a row to its next result, or returns false. Joins give a row several, by backtracking.
INLINE bool next_result(
    Machine *machine, global const uchar *heap, global const int *slice, global const long *parameters, int row, int i) {
  global const Step *steps = (global const Step *) (TABLE(0) + 1 + LANES);
  long *x = machine->x;
  bool skip = machine->started;
  machine->started = true;
  for (int next = 0;; next++) {
    while (skip) {
      if (machine->depth == 0) return false;
      global const Step *join = steps + machine->joins[machine->depth - 1];
      skip = ++x[join->target] >= TABLE(join->immediates[0])[x[join->registers[0]] + 1];
      next = machine->joins[machine->depth - 1] + 1;
      machine->depth -= skip;
    }
    global const Step *step = steps + next;
    const long a = x[step->registers[0]], b = x[step->registers[1]], c = x[step->registers[2]];
    global const long *n = step->immediates;
    long result = 0;
    int ids_of_rows[8];
    double values_of_rows[8];
    switch (step->opcode) {
${cases}
      default: return true;
    }
    x[step->target] = result;
  }
}
