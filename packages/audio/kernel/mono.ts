import { multiplyAdd, sumOfLanes } from "./vector";

/** 16-bit samples to floats. `count` is a multiple of eight. */
export function widen(input: usize, output: usize, count: i32): void {
  const scale = f32x4.splat(1.0 / 32768);
  for (const end = input + count * 2; input < end; input += 16, output += 32) {
    const samples = v128.load(input);
    v128.store(output, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(samples)), scale));
    v128.store(output, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(samples)), scale), 16);
  }
}

/** Mixes interleaved channels, in place, with one gain each. `count` is a multiple of four. */
export function mix(samples: usize, count: i32, channels: i32, gains: usize): void {
  const end = samples + count * 4;
  let input = samples;
  if (channels === 2) {
    const leftGain = v128.load32_splat(gains);
    const rightGain = v128.load32_splat(gains, 4);
    for (let output = samples; output < end; output += 16, input += 32) {
      const first = v128.load(input);
      const second = v128.load(input, 16);
      const left = f32x4.mul(v128.shuffle<f32>(first, second, 0, 2, 4, 6), leftGain);
      v128.store(output, multiplyAdd(left, v128.shuffle<f32>(first, second, 1, 3, 5, 7), rightGain));
    }
    return;
  }
  for (let output = samples; output < end; output += 4) {
    let total: f32 = 0;
    for (let channel = 0; channel < channels; channel++, input += 4) {
      total += load<f32>(input) * load<f32>(gains + channel * 4);
    }
    store<f32>(output, total);
  }
}

/**
 * Polyphase filtering. Output `n` begins at input position `position + n * step`, and uses the one of
 * `phaseCount` filters, each of `tapCount` taps (a multiple of four), for that position's fraction.
 */
export function resample(
  input: usize,
  output: usize,
  count: i32,
  position: f64,
  step: f64,
  filters: usize,
  phaseCount: i32,
  tapCount: i32,
): void {
  const filterBytes: usize = tapCount * 4;
  // Fixed point with 32 fractional bits: conversions from float cost more than the filter.
  const fixedStep = <u64>(step * 4294967296.0);
  let fixed = <u64>(position * 4294967296.0);
  for (let index = 0; index < count; index++, fixed += fixedStep) {
    const samples = input + <usize>(fixed >> 32) * 4;
    const filter = filters + <usize>(((fixed & 0xffffffff) * phaseCount) >> 32) * filterBytes;
    let total = f32x4.splat(0);
    for (let tap: usize = 0; tap < filterBytes; tap += 16) {
      total = multiplyAdd(total, v128.load(samples + tap), v128.load(filter + tap));
    }
    store<f32>(output + index * 4, sumOfLanes(total));
  }
}
