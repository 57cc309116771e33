/** The first index whose value is at least `least`, or the length if none is. Values ascend. */
export function firstAtLeast(values: ArrayLike<number>, least: number): number {
  let low = 0;
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (values[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the value nearest to `target`, or -1 if there are none. Values ascend. */
export function nearest(values: ArrayLike<number>, target: number): number {
  const after = firstAtLeast(values, target);
  if (after === values.length) return after - 1;
  return after > 0 && target - values[after - 1] <= values[after] - target ? after - 1 : after;
}

/** The sum of the values before each index, and last the sum of all. */
export function runningTotals(values: ArrayLike<number>): Float64Array {
  const totals = new Float64Array(values.length + 1);
  for (let index = 0; index < values.length; index++) totals[index + 1] = totals[index] + values[index];
  return totals;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** The value below which a share of the values lie; NaN if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))] ?? Number.NaN;
}
