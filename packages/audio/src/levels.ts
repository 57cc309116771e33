import type { Frames } from "@storyseam/core";

/** Slowly changing levels are kept for cells of this many frames. */
export const CELL_FRAMES = 5;

/** Speech dips to the background at least this often. */
const LONGEST_PHRASE_CELLS = 30;
/** Only a voice this far above the background sets the speech level. */
const CLEAR_VOICE_DB = 18;
const FADE_DB_PER_CELL = 0.4;
/** The relative change of pitch over 20 ms that counts as a glide. */
const LEAST_GLIDE = 0.025;
const GREATEST_GLIDE = 0.2;

/** What surrounds each cell, in dB. */
export interface Levels {
  /** The noise or music under the speech. */
  backgroundDb: Float32Array;
  /** The loud syllables nearby, or 0 where no voice stands clear of the background. */
  speechDb: Float32Array;
}

/** Whether the pitch moves at this frame as a voice's does: a note holds steady, or jumps. */
export function glides(f0Hz: Float32Array, frame: number): boolean {
  const change = frame < 2 ? 0 : Math.abs(f0Hz[frame] / f0Hz[frame - 2] - 1);
  return change > LEAST_GLIDE && change < GREATEST_GLIDE;
}

/** Follows the background and the speech level through a recording. */
export function followLevels({ intensityDb, f0Hz }: Frames): Levels {
  const cellCount = Math.ceil(intensityDb.length / CELL_FRAMES);
  const quietest = new Float32Array(cellCount).fill(Infinity);
  const loudestVoice = new Float32Array(cellCount);
  for (let frame = 0; frame < intensityDb.length; frame++) {
    const cell = (frame / CELL_FRAMES) | 0;
    const level = intensityDb[frame];
    if (level < quietest[cell]) quietest[cell] = level;
    if (level > loudestVoice[cell] && glides(f0Hz, frame)) loudestVoice[cell] = level;
  }
  const backgroundDb = withoutPeaks(quietest, LONGEST_PHRASE_CELLS);
  for (let cell = 0; cell < cellCount; cell++) {
    if (loudestVoice[cell] < backgroundDb[cell] + CLEAR_VOICE_DB) loudestVoice[cell] = 0;
  }
  const before = holdPeaks(loudestVoice);
  const after = holdPeaks(loudestVoice.reverse()).reverse();
  // The lower side rules, so that a quiet speaker is heard from the first word after a loud one.
  const speechDb = before.map((level, cell) => Math.min(level || after[cell], after[cell] || level));
  return { backgroundDb, speechDb };
}

/** The recent peak, which fades only while a voice is heard (above 0), and so outlasts any interlude. */
function holdPeaks(levels: Float32Array): Float32Array {
  const held = new Float32Array(levels.length);
  let peak = 0;
  for (let cell = 0; cell < levels.length; cell++) {
    if (levels[cell] > 0) peak = Math.max(levels[cell], peak - FADE_DB_PER_CELL);
    held[cell] = peak;
  }
  return held;
}

/**
 * A morphological opening: the highest curve under the levels that has no peak narrower than `width` cells.
 * Syllables go, while music that swells between phrases is followed at once, as an average would not follow it.
 */
function withoutPeaks(levels: Float32Array, width: number): Float32Array {
  const lowestAhead = slidingLeast(levels, Math.min(width, levels.length));
  const padded = new Float32Array(2 * levels.length - lowestAhead.length).fill(Infinity);
  const shift = levels.length - lowestAhead.length;
  for (let cell = 0; cell < lowestAhead.length; cell++) padded[cell + shift] = -lowestAhead[cell];
  const opened = slidingLeast(padded, shift + 1);
  for (let cell = 0; cell < opened.length; cell++) opened[cell] = -opened[cell];
  return opened;
}

/** The least of each full window, in log₂(width) passes that double the span covered. */
function slidingLeast(values: Float32Array, width: number): Float32Array {
  const least = values.slice();
  for (let span = 1; span < width; span += Math.min(span, width - span)) {
    const step = Math.min(span, width - span);
    for (let at = 0; at + step < least.length; at++) least[at] = Math.min(least[at], least[at + step]);
  }
  return least.subarray(0, values.length - width + 1);
}
