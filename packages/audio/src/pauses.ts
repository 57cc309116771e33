import { FRAMES_PER_SECOND, type Frames, type TimeSpan } from "@storyseam/core";
import { CELL_FRAMES, followLevels, glides, type Levels } from "./levels.ts";

/** A frame sounds if it is this far above the background… */
const OVER_BACKGROUND_DB = 6;
/** …and this near the speech level. Weak consonants fall further, and are taken back at a stretch's edges. */
const UNDER_SPEECH_DB = 19;
const CONSONANT_UNDER_SPEECH_DB = 32;
const CONSONANT_FRAMES = 8;
/** So near the speech level, a frame sounds even if the background seems as high, as in a long vowel. */
const AT_SPEECH_DB = 4;
/** A burst is speech from this score, and from the lower one if all of it lies near a burst that is. */
const SPEECH_SCORE = 14;
const NEIGHBOUR_SCORE = 3;
const NEIGHBOUR_FRAMES = 28;
const SHORTEST_PAUSE_FRAMES = 10;

/** A run of sounding frames, `end` excluded: a few syllables, a breath or a note. */
interface Burst {
  start: number;
  end: number;
  score: number;
}

/**
 * The stretches of speech, parted by pauses of 0.1 s or more. A pause need not be silent: noise and music are
 * told from speech by being steadier in level and pitch. Every level is relative, so gain changes nothing.
 */
export function findSpeech(frames: Frames): TimeSpan[] {
  const levels = followLevels(frames);
  const bursts = findBursts(frames, levels);
  const isSpeech = (burst: Burst | undefined) => burst !== undefined && burst.score >= SPEECH_SCORE;
  const stretches: TimeSpan[] = [];
  for (const [index, burst] of bursts.entries()) {
    const nearSpeech =
      (isSpeech(bursts[index - 1]) && burst.end - bursts[index - 1].end <= NEIGHBOUR_FRAMES) ||
      (isSpeech(bursts[index + 1]) && bursts[index + 1].start - burst.start <= NEIGHBOUR_FRAMES);
    if (burst.score < (nearSpeech ? NEIGHBOUR_SCORE : SPEECH_SCORE)) continue;
    const start = throughConsonant(frames, levels, burst.start, -1);
    const end = throughConsonant(frames, levels, burst.end - 1, 1) + 1;
    const last = stretches.at(-1);
    if (last && start - last.end < SHORTEST_PAUSE_FRAMES) last.end = Math.max(last.end, end);
    else stretches.push({ start, end });
  }
  return stretches.map(({ start, end }) => ({
    start: start / FRAMES_PER_SECOND,
    end: end / FRAMES_PER_SECOND,
  }));
}

/** The pauses between stretches of speech. Silence before the first and after the last is no pause. */
export function pausesBetween(speech: readonly TimeSpan[]): TimeSpan[] {
  return speech.slice(1).map((stretch, index) => ({ start: speech[index].end, end: stretch.start }));
}

function findBursts(frames: Frames, levels: Levels): Burst[] {
  const { intensityDb } = frames;
  const bursts: Burst[] = [];
  let start = 0;
  for (let cell = 0, frame = 0; cell < levels.speechDb.length; cell++) {
    const speechDb = levels.speechDb[cell];
    const clear = Math.max(levels.backgroundDb[cell] + OVER_BACKGROUND_DB, speechDb - UNDER_SPEECH_DB);
    const threshold = speechDb > 0 ? Math.min(clear, speechDb - AT_SPEECH_DB) : clear;
    for (const end = Math.min(frame + CELL_FRAMES, intensityDb.length); frame < end; frame++) {
      if (intensityDb[frame] > threshold) continue;
      if (frame > start) bursts.push(judgeBurst(frames, levels, start, frame));
      start = frame + 1;
    }
  }
  if (start < intensityDb.length) bursts.push(judgeBurst(frames, levels, start, intensityDb.length));
  return bursts;
}

/** Speech stands well above the background, reaches the speech level, glides in pitch, and outlasts a click. */
function judgeBurst({ intensityDb, f0Hz }: Frames, levels: Levels, start: number, end: number): Burst {
  let peak = start;
  let voicedCount = 0;
  let glideCount = 0;
  for (let frame = start; frame < end; frame++) {
    if (intensityDb[frame] > intensityDb[peak]) peak = frame;
    if (f0Hz[frame] > 0) voicedCount++;
    if (glides(f0Hz, frame)) glideCount++;
  }
  const cell = Math.floor(peak / CELL_FRAMES);
  const overBackground = Math.min(intensityDb[peak] - levels.backgroundDb[cell], 15.5);
  const underSpeech = Math.max(levels.speechDb[cell] - intensityDb[peak], 0);
  const glide = 0.8 * Math.min(glideCount, 12) + (8 * (glideCount + 1)) / (voicedCount + 3);
  const click = end - start < 8 && glideCount < 2 ? 5 : 0;
  return { start, end, score: overBackground - 0.4 * underSpeech + glide - click };
}

/** The furthest frame from a burst's edge, in one direction, that may be a weak consonant. */
function throughConsonant({ intensityDb }: Frames, levels: Levels, edge: number, step: 1 | -1): number {
  const cell = Math.floor(edge / CELL_FRAMES);
  const threshold = Math.max(
    levels.backgroundDb[cell] + 2 * OVER_BACKGROUND_DB,
    levels.speechDb[cell] - CONSONANT_UNDER_SPEECH_DB,
  );
  const limit = Math.max(0, Math.min(intensityDb.length - 1, edge + step * CONSONANT_FRAMES));
  let frame = edge;
  while (frame !== limit && intensityDb[frame + step] > threshold) frame += step;
  return frame;
}
