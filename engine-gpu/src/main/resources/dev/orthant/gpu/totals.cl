// A total is a 192-bit integer that counts 2^-128ths. Integers add without rounding, so totals do
// not depend on the order in which atomic additions land.
typedef struct {
  ulong low;
  ulong middle;
  ulong whole;
  ulong present;
} Total;

// What a kernel may leave in its status word: see Execution.
enum { FINE, MET_ERROR, OUT_OF_RANGE };

INLINE Total negated(Total total) {
  total.whole = ~total.whole + (total.low == 0 && total.middle == 0);
  total.middle = ~total.middle + (total.low == 0);
  total.low = -total.low;
  return total;
}

INLINE Total to_total(double value, global int *status) {
  Total total = {0, 0, 0, 1};
  const double magnitude = fabs(value);
  if (!(magnitude < 0x1p62)) {
    *status = is_number(value) ? OUT_OF_RANGE : MET_ERROR;
    return total;
  }
  total.whole = (ulong) magnitude;
  const double middle = (magnitude - (double) total.whole) * 0x1p64;
  if (middle != 0) {
    total.middle = (ulong) middle;
    const double low = (middle - (double) total.middle) * 0x1p64;
    total.low = (ulong) low;
    if (low != (double) total.low) *status = OUT_OF_RANGE;
  }
  return value < 0 ? negated(total) : total;
}

INLINE double to_value(Total total) {
  if (!total.present) return NULL_VALUE;
  const bool negative = (long) total.whole < 0;
  if (negative) total = negated(total);
  double unit = 1;
  for (int word = 0; word < 2 && total.whole == 0; word++) {
    total.whole = total.middle;
    total.middle = total.low;
    total.low = 0;
    unit *= 0x1p-64;
  }
  if (total.whole == 0) return 0;
  // The leading 64 bits, with the lowest set if any later one is, round as the whole number would.
  const int shift = (int) clz(total.whole);
  const ulong leading = total.whole << shift | (shift == 0 ? 0 : total.middle >> (64 - shift));
  const ulong inexact = (total.middle << shift | total.low) != 0;
  const double magnitude = (double) (leading | inexact) / (double) (1UL << shift) * unit;
  return negative ? -magnitude : magnitude;
}

// OpenCL 1.2 has no pointer that reaches both local and global memory.
#define DEFINE_ADD(space)                                                             \
  INLINE void add_##space(volatile space Total *sum, Total term, global int *status) { \
    if (term.low != 0 && atom_add(&sum->low, term.low) + term.low < term.low) {       \
      term.whole += ++term.middle == 0;                                               \
    }                                                                                 \
    if (term.middle != 0) {                                                           \
      term.whole += atom_add(&sum->middle, term.middle) + term.middle < term.middle;  \
    }                                                                                 \
    const ulong before = atom_add(&sum->whole, term.whole);                           \
    const ulong after = before + term.whole;                                          \
    if ((long) ((before ^ after) & (term.whole ^ after)) < 0) *status = OUT_OF_RANGE; \
    if (before == 0) sum->present = 1;                                                \
  }

DEFINE_ADD(local)
DEFINE_ADD(global)
