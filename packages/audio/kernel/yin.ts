// YIN (de Cheveigné and Kawahara 2002) at 8 kHz, up to the candidates for each frame.
import { greater, lesser, log2OfLanes, multiplyAdd } from "./vector";

const HOP = 80;
const LAG_COUNT = 128;
const LAG_BYTES = LAG_COUNT * 4;
const SHORTEST_LAG = 12;
// The signal is low-passed near 600 Hz, so the sums lose little by skipping samples.
const STRIDE = 5;
const HIGHEST_DIP: f32 = 0.7;
const MULTIPLE_MARGIN: f32 = 0.17;
const NO_CANDIDATE: f32 = 1000;

/** From 16 kHz to 8 kHz. Output `n` is centred on input `2n + 2`. */
export function halveRate(input: usize, output: usize, count: i32): void {
  for (const end = output + count * 4; output < end; output += 16, input += 32) {
    const early = v128.load(input, 4);
    const late = v128.load(input, 20);
    const before = v128.shuffle<f32>(early, late, 0, 2, 4, 6);
    const centre = v128.shuffle<f32>(early, late, 1, 3, 5, 7);
    const after = v128.shuffle<f32>(v128.load(input, 12), v128.load(input, 28), 0, 2, 4, 6);
    v128.store(output, f32x4.add(f32x4.add(before, after), f32x4.add(centre, centre)));
  }
}

function addTapPair(total: v128, centre: usize, distance: i32, weight: f32): v128 {
  const pair = f32x4.add(v128.load(centre - distance * 4), v128.load(centre + distance * 4));
  return multiplyAdd(total, pair, f32x4.splat(weight));
}

/**
 * A Hann filter of 13 taps, in place: 6 dB down at 570 Hz and closed from 1.1 kHz, so that formants and
 * frication do not hide the first harmonics. Output `n` is centred on input `n + 6`.
 */
export function lowPass(samples: usize, count: i32): void {
  for (const end = samples + count * 4; samples < end; samples += 16) {
    const centre = samples + 24;
    let total = addTapPair(v128.load(centre), centre, 1, 0.9505);
    total = addTapPair(total, centre, 2, 0.8117);
    total = addTapPair(total, centre, 3, 0.6113);
    total = addTapPair(total, centre, 4, 0.3887);
    total = addTapPair(total, centre, 5, 0.1883);
    v128.store(samples, addTapPair(total, centre, 6, 0.0495));
  }
}

function addSquaredDifference(total: v128, a: v128, b: v128): v128 {
  const difference = f32x4.sub(a, b);
  return multiplyAdd(total, difference, difference);
}

/**
 * The difference function (equation 6) over one hop, for lags 1 to 128. A frame is the sum of two hops, so
 * each hop is computed once. Each group of lags starts half its lag early, which centres it on the hop.
 */
function hopDifferences(hop: usize, output: usize): void {
  for (let firstLag = 0; firstLag < LAG_COUNT; firstLag += 32, output += 128) {
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let sum4 = sum0;
    let sum5 = sum0;
    let sum6 = sum0;
    let sum7 = sum0;
    let at = hop - (firstLag / 2 + 8 - STRIDE / 2) * 4;
    for (const end = at + HOP * 4; at < end; at += STRIDE * 4) {
      const sample = v128.load32_splat(at);
      const later = at + (firstLag + 1) * 4;
      sum0 = addSquaredDifference(sum0, sample, v128.load(later));
      sum1 = addSquaredDifference(sum1, sample, v128.load(later, 16));
      sum2 = addSquaredDifference(sum2, sample, v128.load(later, 32));
      sum3 = addSquaredDifference(sum3, sample, v128.load(later, 48));
      sum4 = addSquaredDifference(sum4, sample, v128.load(later, 64));
      sum5 = addSquaredDifference(sum5, sample, v128.load(later, 80));
      sum6 = addSquaredDifference(sum6, sample, v128.load(later, 96));
      sum7 = addSquaredDifference(sum7, sample, v128.load(later, 112));
    }
    v128.store(output, sum0);
    v128.store(output, sum1, 16);
    v128.store(output, sum2, 32);
    v128.store(output, sum3, 48);
    v128.store(output, sum4, 64);
    v128.store(output, sum5, 80);
    v128.store(output, sum6, 96);
    v128.store(output, sum7, 112);
  }
}

/** Adds two hops and divides by the running mean (equation 8). Returns the sum over all lags, a measure of energy. */
function normalise(earlier: usize, later: usize, raw: usize, normalised: usize): f32 {
  const zero = f32x4.splat(0);
  let lags = f32x4(1, 2, 3, 4);
  let carried = zero;
  for (let at: usize = 0; at < <usize>LAG_BYTES; at += 16) {
    // The floor makes digital silence flat at 1, with no dips, where it would be 0 / 0.
    const difference = f32x4.add(
      f32x4.add(v128.load(earlier + at), v128.load(later + at)),
      f32x4.splat(1e-24),
    );
    let running = f32x4.add(difference, v128.shuffle<f32>(zero, difference, 3, 4, 5, 6));
    running = f32x4.add(running, v128.shuffle<f32>(zero, running, 2, 3, 4, 5));
    v128.store(raw + at, difference);
    v128.store(normalised + at, f32x4.div(f32x4.mul(difference, lags), f32x4.add(running, carried)));
    carried = f32x4.add(carried, v128.shuffle<f32>(running, running, 3, 3, 3, 3));
    lags = f32x4.add(lags, f32x4.splat(4));
  }
  return f32x4.extract_lane(carried, 0);
}

/** One bit for each of 64 lags from `first`, set where the normalised difference has a dip worth trying. */
function dipBits(first: usize): u64 {
  let bits: u64 = 0;
  for (let group = 0; group < 16; group++) {
    const at = first + group * 16;
    const neighbours = f32x4.pmin(v128.load(at - 4), v128.load(at, 4));
    const isDip = f32x4.le(v128.load(at), f32x4.pmin(neighbours, f32x4.splat(HIGHEST_DIP)));
    bits |= (<u64>i32x4.bitmask(isDip)) << (group * 4);
  }
  return bits;
}

/**
 * Keeps the four best dips, refined by a parabola (step 5). A dip at a multiple of the period is as deep as the
 * period's own, so a dip pays for failing to beat those at shorter lags: a soft form of YIN's threshold (step 4).
 */
function pickCandidates(raw: usize, normalised: usize, frame: usize): void {
  let lags = f32x4.splat(<f32>LAG_COUNT);
  let depths = f32x4.splat(1);
  let costs = f32x4.splat(NO_CANDIDATE);
  let deepest: f32 = NO_CANDIDATE;
  for (let half = 0; half < LAG_COUNT; half += 64) {
    let bits = dipBits(normalised + half * 4);
    bits &= half === 0 ? (<u64>-1) << SHORTEST_LAG : <u64>-1 >> 1;
    for (; bits !== 0; bits &= bits - 1) {
      const index = half + <i32>ctz(bits);
      const left = load<f32>(raw + index * 4 - 4);
      const centre = load<f32>(raw + index * 4);
      const right = load<f32>(raw + index * 4, 4);
      const curvature: f32 = left + right - 2 * centre;
      if (curvature <= abs(left - right) * 0.25) continue;
      const shift: f32 = (0.5 * (left - right)) / curvature;
      const depth: f32 = load<f32>(normalised + index * 4) * (1 - (0.25 * (left - right) * shift) / centre);
      const shortfall = lesser(greater(depth + MULTIPLE_MARGIN - deepest, 0), MULTIPLE_MARGIN);
      const cost = f32x4.splat(depth + shortfall / 2);
      deepest = lesser(depth, deepest);
      // Sorted insertion without branches: costlier lanes move up by one, and the first of them takes the dip.
      const moves = f32x4.gt(costs, cost);
      const first = v128.andnot(moves, v128.shuffle<f32>(f32x4.splat(0), moves, 3, 4, 5, 6));
      costs = inserted(costs, cost, moves, first);
      depths = inserted(depths, f32x4.splat(depth), moves, first);
      lags = inserted(lags, f32x4.splat(<f32>(index + 1) + shift), moves, first);
    }
  }
  v128.store(frame, lags);
  v128.store(frame, log2OfLanes(lags), 16);
  v128.store(frame, depths, 32);
  v128.store(frame, costs, 48);
}

function inserted(lanes: v128, value: v128, moves: v128, first: v128): v128 {
  const shifted = v128.shuffle<f32>(lanes, lanes, 0, 0, 1, 2);
  return v128.bitselect(v128.bitselect(value, shifted, first), lanes, moves);
}

/**
 * For each frame, from the one centred at `centre`, writes its energy and 16 floats: four lags, their log2,
 * their depths and their costs. `scratch` holds 520 floats.
 */
export function findCandidates(
  centre: usize,
  frameCount: i32,
  scratch: usize,
  candidates: usize,
  energies: usize,
): void {
  const raw = scratch + 2 * LAG_BYTES;
  const normalised = raw + LAG_BYTES + 16;
  hopDifferences(centre - HOP * 4, scratch + LAG_BYTES);
  for (let frame = 0; frame < frameCount; frame++) {
    hopDifferences(centre + frame * HOP * 4, scratch + (frame & 1) * LAG_BYTES);
    store<f32>(energies + frame * 4, normalise(scratch, scratch + LAG_BYTES, raw, normalised));
    pickCandidates(raw, normalised, candidates + frame * 64);
  }
}
