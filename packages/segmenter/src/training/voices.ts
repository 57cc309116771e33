// In one bulletin two readers take a story each; in another one reads all, or reporters speak within stories.
// These copies of a recording keep a model from taking any one of those for the rule.
import {
  BAND_COUNT,
  FRAMES_PER_SECOND,
  FRAMES_PER_SPECTRUM,
  type Frames,
  type Random,
} from "@storyseam/core";

/** A mean log pitch, then the mean level of each band. */
type Voice = Float64Array;

/** The frames, with the voice between each pair of `edges` (seconds) made the recording's mean voice. */
export function inOneVoice(frames: Frames, edges: readonly number[]): Frames {
  const overall = meanVoice(frames, 0, frames.seconds);
  return revoiced(frames, edges, (start, end) => {
    const own = meanVoice(frames, start, end);
    return overall.map((value, term) => value - own[term] || 0);
  });
}

/** The frames, with a voice of its own between each pair of `edges` (seconds). */
export function inManyVoices(frames: Frames, edges: readonly number[], random: Random): Frames {
  return revoiced(frames, edges, () => {
    const ripples = [1, 2, 3, 4].map((term) => ((random() - 0.5) * 14) / term);
    return Float64Array.from({ length: BAND_COUNT + 1 }, (_, term) =>
      term === 0
        ? random() - 0.5
        : ripples.reduce(
            (sum, size, at) => sum + size * Math.cos((Math.PI * (at + 1) * (term - 0.5)) / BAND_COUNT),
            0,
          ),
    );
  });
}

function meanVoice({ f0Hz, bandsDb }: Frames, start: number, end: number): Voice {
  const sums = new Float64Array(BAND_COUNT + 1);
  let count = 0;
  for (let frame = Math.round(start * FRAMES_PER_SECOND); frame < end * FRAMES_PER_SECOND; frame++) {
    if (frame % FRAMES_PER_SPECTRUM !== 0 || !(f0Hz[frame] > 0)) continue;
    sums[0] += Math.log2(f0Hz[frame]);
    for (let band = 0; band < BAND_COUNT; band++)
      sums[band + 1] += bandsDb[(frame / FRAMES_PER_SPECTRUM) * BAND_COUNT + band];
    count++;
  }
  return sums.map((total) => total / count);
}

function revoiced(
  frames: Frames,
  edges: readonly number[],
  changeOf: (start: number, end: number) => Voice,
): Frames {
  const f0Hz = frames.f0Hz.slice();
  const bands = new Uint8ClampedArray(frames.bandsDb);
  for (const [index, start] of [0, ...edges].entries()) {
    const end = edges[index] ?? frames.seconds;
    const change = changeOf(start, end);
    const lastFrame = Math.round(end * FRAMES_PER_SECOND);
    for (let frame = Math.round(start * FRAMES_PER_SECOND); frame < lastFrame; frame++) {
      f0Hz[frame] *= 2 ** change[0];
      if (frame % FRAMES_PER_SPECTRUM !== 0) continue;
      for (let band = 0; band < BAND_COUNT; band++)
        bands[(frame / FRAMES_PER_SPECTRUM) * BAND_COUNT + band] += change[band + 1];
    }
  }
  return { ...frames, f0Hz, bandsDb: new Uint8Array(bands) };
}
