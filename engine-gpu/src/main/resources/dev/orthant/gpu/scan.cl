// One scan. A work group takes one slice of a segment, and each work item adds up neighbouring rows
// with the same key in registers before it troubles the sink. KernelSource fills in the gaps.

#define LANES ${lanes}
#define NO_KEY (-1L)

// A slice is its rows, the position of its results, and the block of each column.
enum { FROM, TO, POSITION, BLOCKS };

#define COLUMN(index) ((Column) (heap + (ulong) (uint) slice[BLOCKS + (index)] * BLOCK_BYTES))
#define TABLE(index) (parameters + PARAMETER(index))

typedef struct {
  global long *words;
  int rows;
  global int *status;
} Output;

${sink}

${definitions}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void run(
    global const uchar *restrict heap,
    global const int *restrict slices,
    global const long *restrict parameters,
    global long *words,
    global int *status,
    long columns,
    long rows,
    long fan_out,
    long adds) {
  local Shared shared_memory[1];
  const Output output = {words, (int) rows, status};
  global const int *slice = slices + get_group_id(0) * (BLOCKS + columns);
  const int from = slice[FROM];
  const int to = slice[TO];
  const int first_position = slice[POSITION];
${constants}
  long open_key = NO_KEY;
  int open_position = 0;
  double open[LANES];
  open_sink(shared_memory);

  for (int row = (from & ~7) + 8 * (int) get_local_id(0); row < to; row += 8 * GROUP) {
    const int8 each_row = row + (int8) (0, 1, 2, 3, 4, 5, 6, 7);
    int8 passing = (each_row >= from) & (each_row < to);
${vectors}
    int passes[8];
    vstore8(passing, 0, passes);
    UNROLL for (int i = 0; i < 8; i++) {
      if (!passes[i]) continue;
      int position = first_position + (row + i - from) * (int) fan_out;
${steps}
      const long key = ${key};
      const double lanes[LANES] = {${outputs}};
      if (!adds || key != open_key) {
        if (open_key != NO_KEY) emit(shared_memory, output, open_key, open_position, open);
        open_key = key;
        open_position = position++;
        UNROLL for (int lane = 0; lane < LANES; lane++) open[lane] = NULL_VALUE;
      }
      UNROLL for (int lane = 0; lane < LANES; lane++) open[lane] += lanes[lane];
${ends}
    }
  }

  if (open_key != NO_KEY) emit(shared_memory, output, open_key, open_position, open);
  close_sink(shared_memory, output);
}
