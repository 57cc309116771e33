// Eight spectra at once: each lane holds one frame as its real part and another as its imaginary part.
import { multiplyAdd } from "./vector";

const LENGTH = 256;
const POINT_BYTES = 32;

function gather(at: usize, strideBytes: usize): v128 {
  const first = v128.load32_lane(at + strideBytes, v128.load32_zero(at), 1);
  return v128.load32_lane(at + 3 * strideBytes, v128.load32_lane(at + 2 * strideBytes, first, 2), 3);
}

function loadWindowed(samples: usize, strideBytes: usize, window: usize, points: usize): void {
  for (let index = 0, reversed = 0; index < LENGTH; index++) {
    const weight = v128.load32_splat(window + index * 4);
    const point = points + reversed * POINT_BYTES;
    v128.store(point, f32x4.mul(gather(samples + index * 4, strideBytes), weight));
    v128.store(point, f32x4.mul(gather(samples + index * 4 + 4 * strideBytes, strideBytes), weight), 16);
    // Counts with the bits reversed: the low bits that a step flips, mirrored.
    reversed ^= LENGTH - (LENGTH >> (ctz(index + 1) + 1));
  }
}

/** A radix-2 transform in place. `turns` holds the cosine and the negated sine of each angle up to π. */
function transform(points: usize, turns: usize): void {
  for (let half = 1; half < LENGTH; half *= 2) {
    const gap: usize = half * POINT_BYTES;
    const turnBytes = (LENGTH / half) * 4;
    for (let index = 0; index < half; index++) {
      const cosine = v128.load32_splat(turns + index * turnBytes);
      const sine = v128.load32_splat(turns + index * turnBytes, 4);
      for (let at = points + index * POINT_BYTES; at < points + LENGTH * POINT_BYTES; at += 2 * gap) {
        const farReal = v128.load(at + gap);
        const farImaginary = v128.load(at + gap, 16);
        const real = f32x4.sub(f32x4.mul(farReal, cosine), f32x4.mul(farImaginary, sine));
        const imaginary = multiplyAdd(f32x4.mul(farReal, sine), farImaginary, cosine);
        const nearReal = v128.load(at);
        const nearImaginary = v128.load(at, 16);
        v128.store(at, f32x4.add(nearReal, real));
        v128.store(at, f32x4.add(nearImaginary, imaginary), 16);
        v128.store(at + gap, f32x4.sub(nearReal, real));
        v128.store(at + gap, f32x4.sub(nearImaginary, imaginary), 16);
      }
    }
  }
}

function addPower(total: v128, real: v128, imaginary: v128): v128 {
  return multiplyAdd(multiplyAdd(total, real, real), imaginary, imaginary);
}

function scatter(at: usize, strideBytes: usize, lanes: v128): void {
  v128.store32_lane(at, lanes, 0);
  v128.store32_lane(at + strideBytes, lanes, 1);
  v128.store32_lane(at + 2 * strideBytes, lanes, 2);
  v128.store32_lane(at + 3 * strideBytes, lanes, 3);
}

/**
 * The power in each band of eight frames of 256 samples, `stride` apart, written frame after frame.
 * `edges` holds the first bin of each band and the end of the last; `points` is scratch for 2,048 floats.
 */
export function bandPowers(
  samples: usize,
  stride: i32,
  window: usize,
  turns: usize,
  points: usize,
  edges: usize,
  bandCount: i32,
  powers: usize,
): void {
  loadWindowed(samples, stride * 4, window, points);
  transform(points, turns);
  for (let band = 0; band < bandCount; band++) {
    let firstFour = f32x4.splat(0);
    let lastFour = firstFour;
    const end = <i32>load<f32>(edges + band * 4, 4);
    for (let bin = <i32>load<f32>(edges + band * 4); bin < end; bin++) {
      // A real frame's spectrum is its own mirror image, which is how the two frames are told apart.
      const real = v128.load(points + bin * POINT_BYTES);
      const imaginary = v128.load(points + bin * POINT_BYTES, 16);
      const mirrorReal = v128.load(points + (LENGTH - bin) * POINT_BYTES);
      const mirrorImaginary = v128.load(points + (LENGTH - bin) * POINT_BYTES, 16);
      firstFour = addPower(firstFour, f32x4.add(real, mirrorReal), f32x4.sub(imaginary, mirrorImaginary));
      lastFour = addPower(lastFour, f32x4.sub(real, mirrorReal), f32x4.add(imaginary, mirrorImaginary));
    }
    scatter(powers + band * 4, bandCount * 4, firstFour);
    scatter(powers + (band + 4 * bandCount) * 4, bandCount * 4, lastFour);
  }
}
