// Turns totals, by slot and then lane, into doubles by lane and then slot.
kernel void run(global const Total *totals, global double *values, long slots, long lanes) {
  const long slot = get_global_id(0);
  for (long lane = 0; slot < slots && lane < lanes; lane++) {
    values[lane * slots + slot] = to_value(totals[slot * lanes + lane]);
  }
}
