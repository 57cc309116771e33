const REACH = 2;

/** A 5-point median filter. A missing value (NaN) stays missing, and is left out of its neighbours' windows. */
export function medianFilter(values: Float32Array): Float32Array {
  const sorted = new Float32Array(2 * REACH + 1);
  return values.map((centre, at) => {
    if (Number.isNaN(centre)) return centre;
    let count = 0;
    for (let near = Math.max(0, at - REACH); near <= Math.min(values.length - 1, at + REACH); near++) {
      const value = values[near];
      if (Number.isNaN(value)) continue;
      let slot = count++;
      for (; slot > 0 && sorted[slot - 1] > value; slot--) sorted[slot] = sorted[slot - 1];
      sorted[slot] = value;
    }
    return (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
  });
}
