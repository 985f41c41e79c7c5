// The sink for keys too many to number, and for rows that are kept. Each result is written at the
// position of its row, so the order is fixed and no two work items meet. The host sorts them.

typedef int Shared;

INLINE void open_sink(local Shared *unused) {}

INLINE void emit(local Shared *unused, Output output, long key, int position, const double *lanes) {
  output.words[position] = key;
  UNROLL for (int lane = 0; lane < LANES; lane++) {
    if (!is_number(lanes[lane])) *output.status = MET_ERROR;
    output.words[(lane + 1L) * output.rows + position] = as_long(lanes[lane]);
  }
}

INLINE void close_sink(local Shared *unused, Output output) {}
