const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;

/** Those of the rows that have a value, lowest first. A radix sort, as a comparison function is many times slower. */
export function rowsByValue(values: Float32Array, rows: Int32Array): Int32Array {
  const keys = new Int32Array(values.slice().buffer);
  let sorted = new Int32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (!Number.isNaN(values[row])) sorted[count++] = row;
    // With the sign flipped, and every bit of a negative number, floats sort as unsigned integers.
    keys[row] ^= (keys[row] >> 31) | (1 << 31);
  }
  let spare = new Int32Array(count);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Int32Array(DIGIT_MASK + 2);
    for (let at = 0; at < count; at++) starts[((keys[sorted[at]] >>> shift) & DIGIT_MASK) + 1]++;
    for (let digit = 0; digit < DIGIT_MASK; digit++) starts[digit + 1] += starts[digit];
    for (let at = 0; at < count; at++)
      spare[starts[(keys[sorted[at]] >>> shift) & DIGIT_MASK]++] = sorted[at];
    [sorted, spare] = [spare, sorted];
  }
  return sorted.subarray(0, count);
}
