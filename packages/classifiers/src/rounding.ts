/** Six significant digits keep model files small. Never -0, which JSON cannot hold. */
export function rounded(value: number): number {
  return Number(value.toPrecision(6)) + 0;
}

/** The shortest decimal near the middle of two different finite values, so that thresholds read well. */
export function thresholdBetween(low: number, high: number): number {
  const middle = (low + high) / 2;
  for (let digits = 1; ; digits++) {
    const threshold = Number(middle.toPrecision(digits));
    if (Math.abs(threshold - middle) <= (high - low) / 4) return threshold;
  }
}
