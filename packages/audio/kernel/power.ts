import { multiplyAdd, sumOfLanes } from "./vector";

/** The mean and the mean square of each of `hopCount` runs of `hopLength` samples (a multiple of eight). */
export function hopMoments(
  samples: usize,
  hopCount: i32,
  hopLength: i32,
  means: usize,
  squares: usize,
): void {
  for (let hop = 0; hop < hopCount; hop++) {
    let sum = f32x4.splat(0);
    let evenSquares = sum;
    let oddSquares = sum;
    for (const end = samples + hopLength * 4; samples < end; samples += 32) {
      const even = v128.load(samples);
      const odd = v128.load(samples, 16);
      sum = f32x4.add(sum, f32x4.add(even, odd));
      evenSquares = multiplyAdd(evenSquares, even, even);
      oddSquares = multiplyAdd(oddSquares, odd, odd);
    }
    store<f32>(means + hop * 4, sumOfLanes(sum) / <f32>hopLength);
    store<f32>(squares + hop * 4, sumOfLanes(f32x4.add(evenSquares, oddSquares)) / <f32>hopLength);
  }
}

// The share of Praat's intensity window (Kaiser-20, for a pitch floor of 100 Hz) that falls in each of four hops.
function windowed(hops: usize): v128 {
  const outer = f32x4.mul(f32x4.add(v128.load(hops), v128.load(hops, 12)), f32x4.splat(0.08));
  return multiplyAdd(outer, f32x4.add(v128.load(hops, 4), v128.load(hops, 8)), f32x4.splat(0.42));
}

/** Each frame's variance over the four hops around it, times `scale`. Frame `i` uses hops `i` to `i + 3`. */
export function framePowers(means: usize, squares: usize, frameCount: i32, scale: f32, powers: usize): void {
  for (let at: usize = 0; at < <usize>frameCount * 4; at += 16) {
    const mean = windowed(means + at);
    const variance = f32x4.sub(windowed(squares + at), f32x4.mul(mean, mean));
    v128.store(powers + at, f32x4.mul(variance, f32x4.splat(scale)));
  }
}
