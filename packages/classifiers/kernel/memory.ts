// Gated running means, as in quasi-recurrent networks (Bradbury et al. 2017). A row of `news` holds `cells`
// values and then a gate for each. The first half of the cells run forwards, and the second half backwards.

/** 1 / sqrt(1 + x²), from which a gate from 0 to 1 is made with no exponential. */
function softness(x: v128): v128 {
  const one = f32x4.splat(1);
  return f32x4.div(one, f32x4.sqrt(f32x4.add(one, f32x4.mul(x, x))));
}

function gateOf(x: v128, soft: v128): v128 {
  const half = f32x4.splat(0.5);
  return f32x4.add(half, f32x4.mul(half, f32x4.mul(x, soft)));
}

/** Writes what each cell holds on reaching each row, before that row's own news. */
export function remember(memories: usize, news: usize, rows: usize, cells: usize): void {
  const width = cells << 2;
  for (let cell: usize = 0; cell < width; cell += 16) {
    let held = f32x4.splat(0);
    for (let step: usize = 0; step < rows; step++) {
      const row = cell < width >> 1 ? step : rows - 1 - step;
      const own = news + 2 * row * width + cell;
      const x = v128.load(own + width);
      v128.store(memories + row * width + cell, held);
      held = f32x4.add(held, f32x4.mul(gateOf(x, softness(x)), f32x4.sub(v128.load(own), held)));
    }
  }
}

/** The gradient of `remember`'s news, from that of its memories. */
export function rememberGradient(
  ofNews: usize,
  ofMemories: usize,
  memories: usize,
  news: usize,
  rows: usize,
  cells: usize,
): void {
  const width = cells << 2;
  for (let cell: usize = 0; cell < width; cell += 16) {
    let ofHeld = f32x4.splat(0);
    for (let step: usize = 0; step < rows; step++) {
      const row = cell < width >> 1 ? rows - 1 - step : step;
      const own = 2 * row * width + cell;
      const at = row * width + cell;
      const x = v128.load(news + own + width);
      const soft = softness(x);
      const slope = f32x4.mul(f32x4.mul(f32x4.splat(0.5), soft), f32x4.mul(soft, soft));
      const change = f32x4.sub(v128.load(news + own), v128.load(memories + at));
      const ofValue = f32x4.mul(ofHeld, gateOf(x, soft));
      v128.store(ofNews + own, ofValue);
      v128.store(ofNews + own + width, f32x4.mul(f32x4.mul(ofHeld, change), slope));
      // A fading gradient would end in subnormal numbers, which are a hundred times as slow.
      const kept = f32x4.add(f32x4.sub(ofHeld, ofValue), v128.load(ofMemories + at));
      ofHeld = v128.and(kept, f32x4.gt(f32x4.abs(kept), f32x4.splat(1e-15)));
    }
  }
}
