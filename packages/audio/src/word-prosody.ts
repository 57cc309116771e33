import type { Frames, TimeSpan } from "@storyseam/core";
import { frameAt } from "./blocks.ts";
import { medianFilter } from "./median.ts";

/** How each word is spoken. */
export interface WordProsody {
  /** The mean over its voiced frames; NaN if it has none. */
  f0Hz: Float32Array;
  intensityDb: Float32Array;
  seconds: Float32Array;
}

/** Each word's mean pitch and intensity, both after a 5-point median filter, and its duration. */
export function measureWords(frames: Frames, words: readonly TimeSpan[]): WordProsody {
  return {
    f0Hz: meansWithin(medianFilter(frames.f0Hz), words),
    intensityDb: meansWithin(medianFilter(frames.intensityDb), words),
    seconds: Float32Array.from(words, ({ start, end }) => end - start),
  };
}

function meansWithin(track: Float32Array, words: readonly TimeSpan[]): Float32Array {
  return Float32Array.from(words, ({ start, end }) => {
    const frames = track.subarray(frameAt(start), frameAt(end));
    let total = 0;
    let count = 0;
    for (const value of frames) {
      if (Number.isNaN(value)) continue;
      total += value;
      count++;
    }
    return total / count;
  });
}

/** Each value as (value − mean) / mean, the mean being that of its group, such as a speaker or a story. */
export function relativeToMean(values: Float32Array, groups: ArrayLike<number>): Float32Array {
  const totals: number[] = [];
  const counts: number[] = [];
  for (const [at, value] of values.entries()) {
    if (Number.isNaN(value)) continue;
    totals[groups[at]] = (totals[groups[at]] ?? 0) + value;
    counts[groups[at]] = (counts[groups[at]] ?? 0) + 1;
  }
  return values.map((value, at) => {
    const mean = totals[groups[at]] / counts[groups[at]];
    return (value - mean) / mean;
  });
}
