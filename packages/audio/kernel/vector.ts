// Every kernel works on 32-bit floats at byte addresses that the caller owns, four lanes at a time.

// The scalar min and max instructions branch to handle NaN; the vector ones do not.
export function lesser(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function greater(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function sumOfLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The least lane, in every lane. */
export function leastOfLanes(lanes: v128): v128 {
  const pairs = f32x4.pmin(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

export function multiplyAdd(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

/** log2 of positive lanes, within 1e-4: the exponent bits, and three terms of the atanh series for the rest. */
export function log2OfLanes(lanes: v128): v128 {
  const one = f32x4.splat(1);
  const exponent = f32x4.convert_i32x4_s(i32x4.sub(i32x4.shr_u(lanes, 23), i32x4.splat(127)));
  const mantissa = v128.or(v128.and(lanes, i32x4.splat(0x007fffff)), one);
  const ratio = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
  const square = f32x4.mul(ratio, ratio);
  const tail = multiplyAdd(f32x4.splat(0.9617967), square, f32x4.splat(0.625));
  return multiplyAdd(exponent, ratio, multiplyAdd(f32x4.splat(2.88539), square, tail));
}

/** Turns powers into decibels, in place. Writes whole vectors, so `count` is rounded up to four. */
export function toDecibels(values: usize, count: i32, leastPower: f32): void {
  for (let at = values; at < values + count * 4; at += 16) {
    const power = f32x4.pmax(v128.load(at), f32x4.splat(leastPower));
    v128.store(at, f32x4.mul(log2OfLanes(power), f32x4.splat(3.0103)));
  }
}
