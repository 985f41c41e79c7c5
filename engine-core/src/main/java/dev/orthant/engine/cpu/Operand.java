package dev.orthant.engine.cpu;

import dev.orthant.model.Doubles;
import dev.orthant.storage.column.Batch;
import dev.orthant.storage.column.ByteColumn;
import dev.orthant.storage.column.IntColumn;
import dev.orthant.storage.column.IntegerColumn;
import dev.orthant.storage.column.ShortColumn;
import dev.orthant.storage.column.ValueColumn;
import dev.orthant.storage.column.WholeColumn;

/** Tells a fused loop where one of its inputs lies for the current batch. */
final class Operand {
  /** How the entry of the batch's row {@code i} is read: by the method of that name. */
  enum Access {
    CONSTANT("constant"),
    VECTOR("vector"),
    BYTES("bytes"),
    SHORTS("shorts"),
    INTEGERS("integers"),
    BYTES_OR_NULL("bytesOrNull"),
    SHORTS_OR_NULL("shortsOrNull"),
    INTEGERS_OR_NULL("integersOrNull"),
    SLOT_OF_BYTE("slotOfByte"),
    SLOT_OF_SHORT("slotOfShort"),
    SLOT_OF_ELEMENT("slotOfElement"),
    SLOT("slot");

    final String reader;

    Access(String reader) {
      this.reader = reader;
    }

    /** Returns the reader that also finds the few nulls of a column. */
    Access orNull() {
      return this == BYTES ? BYTES_OR_NULL : this == SHORTS ? SHORTS_OR_NULL : INTEGERS_OR_NULL;
    }

    boolean isRarelyNull() {
      return this == BYTES_OR_NULL || this == SHORTS_OR_NULL || this == INTEGERS_OR_NULL;
    }

    /** Whether the reader gives a slot, and not a value. */
    boolean isSlot() {
      return compareTo(SLOT_OF_BYTE) >= 0;
    }
  }

  /** What a loop is specialised for. */
  record Form(Access access, boolean divided, boolean mayBeNull) {}

  private static final byte[] NO_BYTES = {};
  private static final char[] NO_SHORTS = {};
  private static final int[] NO_INTS = {};
  private static final double[] NO_DOUBLES = {};

  private Access access = Access.CONSTANT;
  private byte[] bytes = NO_BYTES;
  private char[] shorts = NO_SHORTS;
  private int[] ints = NO_INTS;
  private double[] doubles = NO_DOUBLES;
  private int[] ranks = NO_INTS;
  private int from;
  private int base;
  private int stride;
  private int firstSlot;
  private double constant;
  private double divisor = 1;
  private boolean mayBeNull;

  /** Whether a loop for this form reads this operand rightly. */
  boolean has(Form form) {
    return access == form.access && (divisor != 1) == form.divided && mayBeNull == form.mayBeNull;
  }

  Form form() {
    return new Form(access, divisor != 1, mayBeNull);
  }

  void setConstant(double value) {
    set(Access.CONSTANT, Doubles.isNull(value));
    constant = value;
  }

  void setVector(double[] values, boolean anyNull) {
    set(Access.VECTOR, anyNull);
    doubles = values;
  }

  /** Reads a dense batch of whole numbers in place, if their encoding allows, and divides them. */
  boolean setColumn(ValueColumn column, Batch batch, double unit) {
    if (!(column instanceof WholeColumn whole)
        || (column.statistics().mayBeNull() && !whole.isRarelyNull())
        || column.statistics().bound() > Integer.MAX_VALUE
        || !setIntegers(whole.numbers(), batch)) {
      return false;
    }
    if (whole.isRarelyNull()) {
      set(access.orNull(), true);
    }
    divisor = unit;
    return true;
  }

  /** Takes slots from the ranks of a key column, if its encoding allows. */
  boolean setSlots(
      IntColumn key, Batch batch, int[] rankOfKey, int first, int keyStride, int shared) {
    if (key instanceof IntegerColumn || !setIntegers(key, batch)) {
      return false;
    }
    access = access == Access.BYTES ? Access.SLOT_OF_BYTE : Access.SLOT_OF_SHORT;
    setRanks(rankOfKey, base - first, keyStride, shared);
    return true;
  }

  void setSlots(int[] elements, int[] rankOfKey, int first, int keyStride, int shared) {
    set(Access.SLOT_OF_ELEMENT, false);
    ints = elements;
    setRanks(rankOfKey, -first, keyStride, shared);
  }

  void setSlots(int[] slots) {
    set(Access.SLOT, false);
    ints = slots;
  }

  /** Makes an operand of slots stand for the values that a table has in them. */
  void setTable(double[] table, boolean anyNull) {
    doubles = table;
    mayBeNull = anyNull;
  }

  private boolean setIntegers(IntColumn column, Batch batch) {
    if (column instanceof ByteColumn narrow) {
      set(Access.BYTES, false);
      bytes = narrow.offsets();
    } else if (column instanceof ShortColumn medium) {
      set(Access.SHORTS, false);
      shorts = medium.offsets();
    } else if (column instanceof IntegerColumn wide) {
      set(Access.INTEGERS, false);
      ints = wide.offsets();
    } else {
      return false;
    }
    from = batch.row(0);
    base = (int) column.min();
    return true;
  }

  private void setRanks(int[] rankOfKey, int rankBase, int keyStride, int shared) {
    ranks = rankOfKey;
    base = rankBase;
    stride = keyStride;
    firstSlot = shared;
  }

  private void set(Access newAccess, boolean anyNull) {
    access = newAccess;
    mayBeNull = anyNull;
    divisor = 1;
  }

  double constant(int unused) {
    return constant;
  }

  double vector(int i) {
    return doubles[i];
  }

  double bytes(int i) {
    return base + (bytes[from + i] & 0xFF);
  }

  double shorts(int i) {
    return base + shorts[from + i];
  }

  double integers(int i) {
    return base + ints[from + i];
  }

  double bytesOrNull(int i) {
    return orNull(base + (bytes[from + i] & 0xFF));
  }

  double shortsOrNull(int i) {
    return orNull(base + shorts[from + i]);
  }

  double integersOrNull(int i) {
    return orNull(base + ints[from + i]);
  }

  /** Turns 0 into null with no branch: negating changes the sign of a double's zero only. */
  private static double orNull(int number) {
    return -(double) -number;
  }

  int slotOfByte(int i) {
    return firstSlot + ranks[base + (bytes[from + i] & 0xFF)] * stride;
  }

  int slotOfShort(int i) {
    return firstSlot + ranks[base + shorts[from + i]] * stride;
  }

  int slotOfElement(int i) {
    return firstSlot + ranks[base + ints[i]] * stride;
  }

  int slot(int i) {
    return ints[i];
  }

  double divide(double value) {
    return value / divisor;
  }
}
