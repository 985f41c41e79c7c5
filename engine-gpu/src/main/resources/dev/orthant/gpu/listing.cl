// The sink for keys too many to number, and for rows that are kept. The output is a count, and then
// columns of positions, keys and lanes. The host puts the results back in the order of their rows.

typedef int Shared;

INLINE void open_sink(local Shared *unused) {}

INLINE void emit(local Shared *unused, Output output, long key, int position, const double *lanes) {
  global long *result = output.words + 1 + atomic_inc((volatile global int *) output.words);
  result[0] = position;
  result[output.rows] = key;
  UNROLL for (int lane = 0; lane < LANES; lane++) {
    if (!is_number(lanes[lane])) *output.status = MET_ERROR;
    result[(lane + 2L) * output.rows] = as_long(lanes[lane]);
  }
}

INLINE void close_sink(local Shared *unused, Output output) {}
