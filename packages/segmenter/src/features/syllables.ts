import {
  findRegions,
  normaliseBySpeaker,
  type RegionPair,
  type Sides,
  type TonalPitch,
} from "@storyseam/audio";
import type { Frames, TimeSpan } from "@storyseam/core";
import { firstAtLeast } from "../sorted.ts";
import type { TokenTimes } from "../token-times.ts";
import type { Wording } from "../wording.ts";

/** What is known of a recording with audio. */
export interface Hearing {
  audio: Frames;
  speech: readonly TimeSpan[];
  /** Who speaks at a time, as a number. */
  speakerAt: (seconds: number) => number;
  /** Tones are read from it if it is timed Mandarin. */
  wording?: Wording;
}

/** The syllables beside pauses. With a width over 1, each array holds all the nearest, then all the next, and so on. */
export interface Syllables extends TonalPitch {
  regions: RegionPair[];
  f0Hz: Sides;
}

/** The pitch, speaker-normalised pitch and tone of `width` syllables on each side of each pause. */
export async function measureSyllables(
  { audio, speech, speakerAt, wording }: Hearing,
  pauses: readonly TimeSpan[],
  width = 1,
): Promise<Syllables> {
  const rings = [findRegions(audio, speech, pauses)];
  while (rings.length < width) {
    const passed = rings[rings.length - 1].map(({ before, after }) => ({
      start: before.start,
      end: after.end,
    }));
    rings.push(findRegions(audio, speech, passed));
  }
  const regions = rings.flat();
  const onSides = (measure: (pair: RegionPair, side: keyof Sides) => number): Sides => ({
    before: Float32Array.from(regions, (pair) => measure(pair, "before")),
    after: Float32Array.from(regions, (pair) => measure(pair, "after")),
  });
  const f0Hz = onSides((pair, side) => pair[side].f0Hz);
  const speakers = onSides((pair, side) => speakerAt(middleOf(pair[side])));
  const measured = { regions, f0Hz, pitch: normaliseBySpeaker(f0Hz, speakers) };
  if (wording?.language !== "zh" || !wording.times) return { ...measured, tones: onSides(() => 0) };

  const { tonesAfter, tonesBefore } = await import("@storyseam/text/tones");
  const tokenAfter = tokenFinder(wording.times);
  // The nearest syllables are the characters beside the pause; further ones are found by their own times.
  const places = (timeOf: (pair: RegionPair) => number) =>
    regions.map((pair, at) => tokenAfter(at < pauses.length ? middleOf(pauses[at]) : timeOf(pair)));
  const before = places((pair) => pair.before.end);
  const after = places((pair) => pair.after.start);
  return { ...measured, tones: { before: tonesBefore(wording, before), after: tonesAfter(wording, after) } };
}

export function middleOf({ start, end }: TimeSpan): number {
  return (start + end) / 2;
}

/** Finds the first token whose middle is after a time. Middles stay right when an aligner stretches a token over a pause. */
export function tokenFinder({ starts, ends }: TokenTimes): (seconds: number) => number {
  const middles = starts.map((start, token) => (start + ends[token]) / 2);
  for (let token = 1; token < middles.length; token++)
    middles[token] = Math.max(middles[token], middles[token - 1]);
  return (seconds) => firstAtLeast(middles, seconds);
}
