// The sink for keys that index an array. A work group adds into a cache in local memory, where each
// entry belongs to the first slot that asks for it. Other slots go straight to global memory.

#define CACHED (CACHE_BYTES / (LANES * (int) sizeof(Total) + (int) sizeof(int)))
#define FREE (-1)

typedef struct {
  Total totals[CACHED * LANES];
  int slots[CACHED];
} Shared;

INLINE void open_sink(local Shared *cache) {
  const Total none = {0, 0, 0, 0};
  for (int i = get_local_id(0); i < CACHED; i += GROUP) cache->slots[i] = FREE;
  for (int i = get_local_id(0); i < CACHED * LANES; i += GROUP) cache->totals[i] = none;
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void emit(local Shared *cache, Output output, long key, int position, const double *lanes) {
  const int slot = (int) key;
  const int entry = slot % CACHED;
  int owner = ((volatile local int *) cache->slots)[entry];
  if (owner == FREE) owner = atomic_cmpxchg(&cache->slots[entry], FREE, slot);
  UNROLL for (int lane = 0; lane < LANES; lane++) {
    if (is_null(lanes[lane])) continue;
    const Total term = to_total(lanes[lane], output.status);
    if (owner == FREE || owner == slot) {
      add_local(&cache->totals[entry * LANES + lane], term, output.status);
    } else {
      add_global((global Total *) output.words + key * LANES + lane, term, output.status);
    }
  }
}

INLINE void close_sink(local Shared *cache, Output output) {
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_local_id(0); i < CACHED * LANES; i += GROUP) {
    if (cache->totals[i].present) {
      const long slot = cache->slots[i / LANES];
      add_global((global Total *) output.words + slot * LANES + i % LANES, cache->totals[i], output.status);
    }
  }
}
