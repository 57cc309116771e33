/** Six significant digits keep model files small. Never -0, which JSON cannot hold. */
export function rounded(value: number): number {
  return Number(value.toPrecision(6)) + 0;
}

/** Above any finite 32-bit value, and unlike infinity at home in JSON. */
export const ABOVE_ALL = 1e39;

/** The shortest decimal near the middle of two different values, so that thresholds read well. */
export function thresholdBetween(low: number, high: number): number {
  if (high === Infinity) return ABOVE_ALL;
  if (low === -Infinity) return -ABOVE_ALL;
  const middle = (low + high) / 2;
  for (let digits = 1; ; digits++) {
    const threshold = Number(middle.toPrecision(digits));
    if (Math.abs(threshold - middle) <= (high - low) / 4) return threshold;
  }
}
