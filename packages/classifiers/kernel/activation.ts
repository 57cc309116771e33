// Each routine works on `count` floats, a multiple of 4. A mask holds dropout's factors.

/** Multiplies each value by its mask's. */
export function multiplyEach(values: usize, mask: usize, count: usize): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    v128.store(values + at, f32x4.mul(v128.load(values + at), v128.load(mask + at)));
  }
}

/** Adds to each total its value, where that is positive. */
export function addRectified(totals: usize, values: usize, count: usize): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const rectified = f32x4.pmax(v128.load(values + at), f32x4.splat(0));
    v128.store(totals + at, f32x4.add(v128.load(totals + at), rectified));
  }
}

/** The gradient of `addRectified`'s values, from that of its totals. */
export function rectifiedGradient(ofValues: usize, ofTotals: usize, values: usize, count: usize): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const isPositive = f32x4.gt(v128.load(values + at), f32x4.splat(0));
    v128.store(ofValues + at, v128.and(v128.load(ofTotals + at), isPositive));
  }
}
