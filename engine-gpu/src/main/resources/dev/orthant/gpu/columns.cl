// Decodes the columns that ColumnImage lays out, eight rows at a time. A work item reads its rows
// with one load, next to its neighbour's, and all items of a group take the same branch.

enum { CONSTANT, BYTES, SHORTS, INTS, RUNS, NULLS, DOUBLES, SPARSE };

// Positions are in bytes from the part itself. A key column is one part. A value column is two:
// its scaled integers, and the rest.
typedef struct {
  long base;
  double unit;
  int encoding;
  int data;
  int marks;
  int nulls;
} Part;

typedef global const Part *Column;

#define AT(type, part, position) ((global const type *) ((global const uchar *) (part) + (position)))
#define EIGHT_BITS ((uint8) (1, 2, 4, 8, 16, 32, 64, 128))
#define GATHER(type, array, i) \
  ((type) (array[i.s0], array[i.s1], array[i.s2], array[i.s3], array[i.s4], array[i.s5], array[i.s6], array[i.s7]))

// For each 32 rows, the marks hold a bit for each row and the count of the bits before them. This
// returns the bits of eight rows, and the count before those.
INLINE uint2 marks_at(Column part, int row) {
  const uint2 marks = AT(uint2, part, part->marks)[row >> 5];
  return (uint2) (marks.x >> (row & 31) & 0xFF, marks.y + popcount(marks.x & ((1u << (row & 31)) - 1)));
}

INLINE uint8 marked_so_far(uint2 marks) {
  return marks.y + popcount((uint8) (marks.x) & (2 * EIGHT_BITS - 1));
}

INLINE long8 is_marked(uint bits) { return convert_long8(((uint8) (bits) & EIGHT_BITS) != 0); }

INLINE int8 offsets(Column part, int row) {
  switch (part->encoding) {
    case BYTES: return convert_int8(AT(uchar8, part, part->data)[row >> 3]);
    case SHORTS: return convert_int8(AT(ushort8, part, part->data)[row >> 3]);
    case INTS: return AT(int8, part, part->data)[row >> 3];
    case RUNS: {
      global const int *runs = AT(int, part, part->data);
      const uint2 marks = marks_at(part, row);
      if (marks.x == 0) return (int8) (runs[marks.y - 1]);
      const uint8 run = marked_so_far(marks) - 1;
      return GATHER(int8, runs, run);
    }
    default: return (int8) (0);
  }
}

INLINE int8 ids(Column column, int row) { return (int) column->base + offsets(column, row); }

INLINE double8 numbers(Column part, int row) {
  switch (part->encoding) {
    case NULLS: return (double8) (NULL_VALUE);
    case DOUBLES: return AT(double8, part, part->data)[row >> 3];
    case SPARSE: {
      const uint2 marks = marks_at(part, row);
      if (marks.x == 0) return (double8) (NULL_VALUE);
      // The first of the values is null, for the rows without a mark.
      global const double *values = AT(double, part, part->data);
      const uint8 index = marked_so_far(marks) & as_uint8(convert_int8(is_marked(marks.x)));
      return GATHER(double8, values, index);
    }
    default: {
      const double8 wholes = (double) part->base + convert_double8(offsets(part, row));
      if (part->nulls == 0) return wholes;
      return select(wholes, (double8) (NULL_VALUE), is_marked(AT(uchar, part, part->nulls)[row >> 3]));
    }
  }
}

INLINE double8 column_values(Column column, int row) {
  double8 values = numbers(column, row);
  if (column->unit != 1) values /= column->unit;
  return column[1].encoding == NULLS ? values : values + numbers(column + 1, row);
}

// The parts of a column that make its sums exact: see ColumnPart.

INLINE double8 part_SCALED(Column column, int row, double unit) {
  return column->unit == unit ? numbers(column, row) : numbers(column, row) * (unit / column->unit);
}

INLINE double8 part_REST(Column column, int row, double unit) { return numbers(column + 1, row); }

INLINE double8 part_FRACTION(Column column, int row, double unit) {
  const double8 scaled = numbers(column, row);
  const double8 fraction = scaled - rint(scaled / column->unit) * column->unit;
  return select(fraction, scaled, as_long8(scaled) == LONG_MIN) * (unit / column->unit);
}

INLINE double8 wholes(Column column, int row) {
  return rint(numbers(column, row) / column->unit) + numbers(column + 1, row);
}

INLINE double8 high(double8 whole) { return rint(whole * 0x1p-26) * 0x1p26; }

INLINE double8 part_HIGH(Column column, int row, double unit) { return high(wholes(column, row)); }

INLINE double8 part_WHOLE(Column column, int row, double unit) {
  const double8 whole = wholes(column, row);
  return select(whole - high(whole), whole, high(whole) == 0);
}
