// The rule language on numbers and nulls. Null is -0.0, and a value that is not finite is an error.
// Each function has a twin in dev.orthant.rules.function, and FunctionsTest holds the two together.

// Fused multiply-add would round differently from Java.
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// PoCL 3.1 crashes on static functions that it is left to inline by itself.
#define INLINE static inline __attribute__((always_inline))

#define NULL_VALUE (-0.0)
#define ERROR_VALUE ((double) NAN)

INLINE bool is_null(double x) { return as_long(x) == LONG_MIN; }
INLINE bool is_number(double x) { return fabs(x) <= DBL_MAX; }
INLINE double present(double x) { return x + 0.0; }
INLINE double flag(bool condition) { return condition ? 1.0 : NULL_VALUE; }
INLINE double null_if_zero(double x, bool from_null) { return x == 0 && from_null ? NULL_VALUE : present(x); }

INLINE double power_of_ten(int exponent) {
  double power = 1;
  for (int i = 0; i < exponent; i++) power *= 10;
  return power;
}

// Larger powers of ten are not exact.
#define MAX_EXACT_EXPONENT 22

INLINE double round_to(double x, double places) {
  if (fabs(places) > MAX_EXACT_EXPONENT) return ERROR_VALUE;
  const int digits = (int) places;
  const double scale = power_of_ten(abs(digits));
  const double scaled = fabs(digits < 0 ? x / scale : x * scale);
  if (scaled >= 0x1p52) return x;
  const double whole = copysign(round(scaled), x);
  return digits < 0 ? whole * scale : whole / scale;
}

INLINE double to_parity(double x, double remainder) {
  const double whole = ceil(fabs(x));
  const double magnitude = whole - 2 * floor(whole / 2) == remainder ? whole : whole + 1;
  return x < 0 ? -magnitude : magnitude;
}

INLINE double factorial(double x) {
  if (x <= -1) return ERROR_VALUE;
  double product = 1;
  for (int factor = 2; factor <= x && is_number(product); factor++) product *= factor;
  return product;
}

// Java's powers and logarithms are exact where they are whole numbers. OpenCL's need not be.
INLINE double whole_power(double base, double exponent) {
  if (base == 0 && exponent < 0) return ERROR_VALUE;
  const double power = pow(base, exponent);
  const bool whole = base == rint(base) && exponent == rint(exponent) && exponent >= 0;
  return whole ? rint(power) : power;
}

INLINE double whole_log10(double x) {
  const double logarithm = log10(x);
  const double whole = rint(logarithm);
  return whole >= 0 && whole <= MAX_EXACT_EXPONENT && power_of_ten((int) whole) == x ? whole : logarithm;
}

INLINE double logarithm(double x, double base) {
  return base == 1 ? ERROR_VALUE : base == 10 ? whole_log10(x) : log(x) / log(base);
}

// Every operation takes three arguments, and is given its last again for those that it lacks.
#define OPERATION(name, result) INLINE double op_##name(double a, double b, double c) { return result; }

// An error among the arguments must show in the result, which sends the pipeline to the CPU.
#define GUARDED(name, result) OPERATION(name, is_number(a) && is_number(b) ? (result) : ERROR_VALUE)

// A result of 0 is null if the first argument is or, for a list, if all are.
#define FUNCTION(name, result) GUARDED(name, null_if_zero(result, is_null(a)))
#define OF_LIST(name, result) GUARDED(name, null_if_zero(result, is_null(a) && is_null(b)))

OPERATION(ADD, a + b)
OPERATION(SUBTRACT, is_null(b) ? a : present(a - b))
OPERATION(MULTIPLY, is_null(a) || is_null(b) ? NULL_VALUE : present(a * b))
GUARDED(DIVIDE, is_null(a) || b == 0 ? NULL_VALUE : present(a / b))
GUARDED(EQUAL, flag(a == b))
GUARDED(NOT_EQUAL, flag(a != b))
GUARDED(LESS, flag(a < b))
GUARDED(LESS_OR_EQUAL, flag(a <= b))
GUARDED(GREATER, flag(a > b))
GUARDED(GREATER_OR_EQUAL, flag(a >= b))

OPERATION(IF, !is_number(a) ? ERROR_VALUE : a != 0 ? b : c)
GUARDED(AND, flag(a != 0 && b != 0))
GUARDED(OR, flag(a != 0 || b != 0))
GUARDED(NOT, flag(a == 0))
GUARDED(ISERROR, flag(false))
GUARDED(ISNULL, flag(is_null(a)))

FUNCTION(ABS, fabs(a))
FUNCTION(SIGN, sign(a))
FUNCTION(SIN, sin(a))
FUNCTION(COS, cos(a))
FUNCTION(TAN, tan(a))
FUNCTION(ASIN, fabs(a) <= 1 ? asin(a) : 0)
FUNCTION(ACOS, fabs(a) <= 1 ? acos(a) : 0)
FUNCTION(ATAN, atan(a))
FUNCTION(EXP, exp(a))
FUNCTION(SQRT, a > 0 ? sqrt(a) : 0)
FUNCTION(LN, a > 0 ? log(a) : 0)
FUNCTION(LOG10, a > 0 ? whole_log10(a) : 0)
FUNCTION(LOG, a > 0 && b > 0 ? logarithm(a, b) : 0)
FUNCTION(POWER, whole_power(a, b))
FUNCTION(FACT, factorial(a))
FUNCTION(CEILING, ceil(a))
FUNCTION(FLOOR, floor(a))
FUNCTION(INT, floor(a))
FUNCTION(TRUNC, trunc(a))
FUNCTION(ROUND, round_to(a, b))
FUNCTION(EVEN, to_parity(a, 0))
FUNCTION(ODD, to_parity(a, 1))
FUNCTION(MOD, b == 0 ? 0 : a - b * floor(a / b))
FUNCTION(QUOTIENT, b == 0 ? 0 : trunc(a / b))

OF_LIST(SUM, a + b)
OF_LIST(PRODUCT, a * b)
OF_LIST(MIN, fmin(a, b))
OF_LIST(MAX, fmax(a, b))
OF_LIST(FIRST, a)
OF_LIST(LAST, b)

// Stands, in a lookup table, for a key that has no row.
#define NO_ROW ((double) INFINITY)

// The table holds a count, so many ascending keys, and their values.
INLINE double search(global const long *table, long key) {
  const int count = (int) table[0];
  global const long *keys = table + 1;
  int found = 0;
  for (int size = count; size > 1; size -= size >> 1) {
    found += keys[found + (size >> 1) - 1] < key ? size >> 1 : 0;
  }
  return count > 0 && keys[found] == key ? as_double(keys[count + found]) : NO_ROW;
}
