import { FRAMES_PER_SECOND, type Frames, type TimeSpan } from "@storyseam/core";
import { frameAt } from "./blocks.ts";

/** Stands for the frames that the YIN of the pitch-reset paper ranks "best". */
const LEAST_PERIODICITY = 0.75;
const SHORTEST_FRAMES = 4;
/** Voicing often runs on through several syllables, and a region is meant to be one. */
const LONGEST_FRAMES = 25;
const REACH_FRAMES = 100;
/** No voice moves so far in one frame: the tracker has changed octave, or source. */
const GREATEST_STEP = 1.25;

/** A stretch of confident voicing and its mean pitch. All three numbers are NaN where there is none. */
export interface Region extends TimeSpan {
  f0Hz: number;
}

/** The region of interest on each side of a pause. */
export interface RegionPair {
  before: Region;
  after: Region;
}

const NO_REGION: Region = { start: Number.NaN, end: Number.NaN, f0Hz: Number.NaN };

/**
 * The confidently voiced stretch nearest to each side of each pause, which stands for the syllable there.
 * Only frames within `speech` count, so that music is passed over.
 */
export function findRegions(
  { f0Hz, periodicity }: Frames,
  speech: readonly TimeSpan[],
  pauses: readonly TimeSpan[],
): RegionPair[] {
  const inSpeech = new Uint8Array(f0Hz.length);
  for (const { start, end } of speech) inSpeech.fill(1, frameAt(start), frameAt(end));
  const isConfident = (frame: number) =>
    inSpeech[frame] === 1 && f0Hz[frame] > 0 && periodicity[frame] >= LEAST_PERIODICITY;
  const continues = (frame: number, previous: number) =>
    isConfident(frame) &&
    Math.max(f0Hz[frame] / f0Hz[previous], f0Hz[previous] / f0Hz[frame]) < GREATEST_STEP;

  function nearestRegion(edge: number, step: 1 | -1): Region {
    for (let near = edge; Math.abs(near - edge) < REACH_FRAMES; near += step) {
      if (!isConfident(near)) continue;
      let far = near;
      let total = f0Hz[near];
      let count = 1;
      for (; count < LONGEST_FRAMES && continues(far + step, far); count++) {
        far += step;
        total += f0Hz[far];
      }
      if (count < SHORTEST_FRAMES) continue;
      const first = Math.min(near, far);
      return {
        start: first / FRAMES_PER_SECOND,
        end: (first + count) / FRAMES_PER_SECOND,
        f0Hz: total / count,
      };
    }
    return NO_REGION;
  }

  return pauses.map(({ start, end }) => ({
    before: nearestRegion(frameAt(start) - 1, -1),
    after: nearestRegion(frameAt(end), 1),
  }));
}
