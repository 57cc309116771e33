import {
  BAND_COUNT,
  FRAMES_PER_SECOND,
  FRAMES_PER_SPECTRUM,
  type Frames,
  type TimeSpan,
} from "@storyseam/core";

/** A voice is described by its log pitch and by the lowest cosine terms of its spectrum, level left out. */
const CEPSTRUM_LENGTH = 10;
const DIMENSIONS = CEPSTRUM_LENGTH + 1;
/** A sum of descriptions is followed by their count. */
const SUM_LENGTH = DIMENSIONS + 1;
/** Voices are compared over this many voiced spectra on each side: about 7 s of speech. */
const WINDOW_SPECTRA = 110;
/** How much each term differs between two such windows of one reader, measured on read Mandarin. */
const SPREADS = [0.65, 0.64, 0.59, 0.37, 0.34, 0.29, 0.28, 0.24, 0.24, 0.21, 0.16];
/** The part of that variance which longer windows do not average away. */
const DRIFT = 0.22;
const PITCH_WEIGHT = 2.7;
/** The distance from which two voices are taken for two people. */
const OTHER_VOICE = 4;
const SHORTEST_TURN_SPECTRA = 50;
const MOST_SPEAKERS = 32;

/** Who speaks when, as far as voices can be told apart. */
export interface Speakers {
  /** For each stretch of speech, a number that stands for its speaker. */
  speakerOf: Int32Array;
  /** For each stretch, how unlike the voice before it the voice from it on is. About 1 for the same voice. */
  change: Float32Array;
}

/** Finds changes of voice at the pauses between stretches of speech, and gives like voices one number. */
export function findSpeakers(frames: Frames, speech: readonly TimeSpan[]): Speakers {
  const sums = runningSums(frames, speech);
  const change = changesOfVoice(sums, speech.length);
  return { speakerOf: numberTurns(sums, findTurnStarts(sums, change), speech.length), change };
}

/** How many voiced spectra lie from one stretch up to another. */
function countOver(sums: Float64Array, from: number, to: number): number {
  return sums[to * SUM_LENGTH + DIMENSIONS] - sums[from * SUM_LENGTH + DIMENSIONS];
}

function changesOfVoice(sums: Float64Array, stretchCount: number): Float32Array {
  const left = new Float64Array(SUM_LENGTH);
  const right = new Float64Array(SUM_LENGTH);
  const change = new Float32Array(stretchCount);
  for (let stretch = 1, from = 0, to = 1; stretch < stretchCount; stretch++) {
    while (countOver(sums, from + 1, stretch) >= WINDOW_SPECTRA) from++;
    while (to < stretchCount && countOver(sums, stretch, to) < WINDOW_SPECTRA) to++;
    change[stretch] = distance(sumOver(sums, from, stretch, left), sumOver(sums, stretch, to, right));
  }
  return change;
}

/** Of two changes that are too close for a turn to lie between them, the greater counts. */
function findTurnStarts(sums: Float64Array, change: Float32Array): number[] {
  const turnStarts = [0];
  for (let stretch = 1; stretch < change.length; stretch++) {
    if (change[stretch] < OTHER_VOICE) continue;
    const last = turnStarts[turnStarts.length - 1];
    if (countOver(sums, last, stretch) >= SHORTEST_TURN_SPECTRA) turnStarts.push(stretch);
    else if (last > 0 && change[stretch] > change[last]) turnStarts[turnStarts.length - 1] = stretch;
  }
  return turnStarts;
}

/** Each turn goes to the nearest voice heard so far, unless none is near. */
function numberTurns(sums: Float64Array, turnStarts: number[], stretchCount: number): Int32Array {
  const speakerOf = new Int32Array(stretchCount);
  const voices: Float64Array[] = [];
  for (const [turn, start] of turnStarts.entries()) {
    const end = turnStarts[turn + 1] ?? stretchCount;
    const voice = sumOver(sums, start, end, new Float64Array(SUM_LENGTH));
    const distances = voices.map((known) => distance(known, voice));
    const least = Math.min(...distances);
    const isNew = least >= OTHER_VOICE && voices.length < MOST_SPEAKERS;
    const speaker = isNew ? voices.push(new Float64Array(SUM_LENGTH)) - 1 : distances.indexOf(least);
    for (let term = 0; term < SUM_LENGTH; term++) voices[speaker][term] += voice[term];
    speakerOf.fill(speaker, start, end);
  }
  return speakerOf;
}

/** The descriptions of all voiced spectra before each stretch, summed. */
function runningSums({ f0Hz, bandsDb }: Frames, speech: readonly TimeSpan[]): Float64Array {
  const cosines = Float64Array.from({ length: CEPSTRUM_LENGTH * BAND_COUNT }, (_, at) => {
    const term = Math.floor(at / BAND_COUNT) + 1;
    return Math.cos((Math.PI * term * ((at % BAND_COUNT) + 0.5)) / BAND_COUNT) / BAND_COUNT;
  });
  const sums = new Float64Array((speech.length + 1) * SUM_LENGTH);
  const bands = new Float64Array(BAND_COUNT);
  const spectraPerSecond = FRAMES_PER_SECOND / FRAMES_PER_SPECTRUM;
  let logPitch = 0;
  let count = 0;
  for (const [stretch, { start, end }] of speech.entries()) {
    for (let spectrum = Math.ceil(start * spectraPerSecond); spectrum < end * spectraPerSecond; spectrum++) {
      const hertz = f0Hz[spectrum * FRAMES_PER_SPECTRUM];
      if (!(hertz > 0)) continue;
      for (let band = 0; band < BAND_COUNT; band++) bands[band] += bandsDb[spectrum * BAND_COUNT + band];
      logPitch += Math.log2(hertz);
      count++;
    }
    const at = (stretch + 1) * SUM_LENGTH;
    for (let term = 0; term < CEPSTRUM_LENGTH; term++) {
      for (let band = 0; band < BAND_COUNT; band++)
        sums[at + term] += bands[band] * cosines[term * BAND_COUNT + band];
    }
    sums[at + CEPSTRUM_LENGTH] = logPitch;
    sums[at + DIMENSIONS] = count;
  }
  return sums;
}

function sumOver(sums: Float64Array, from: number, to: number, into: Float64Array): Float64Array {
  for (let term = 0; term < SUM_LENGTH; term++) {
    into[term] = sums[to * SUM_LENGTH + term] - sums[from * SUM_LENGTH + term];
  }
  return into;
}

/** The squared distance between two means, over what chance gives for one voice with that much evidence. */
function distance(a: Float64Array, b: Float64Array): number {
  if (a[DIMENSIONS] === 0 || b[DIMENSIONS] === 0) return 0;
  let total = 0;
  for (let term = 0; term < DIMENSIONS; term++) {
    const difference = (a[term] / a[DIMENSIONS] - b[term] / b[DIMENSIONS]) / SPREADS[term];
    total += difference * difference * (term === CEPSTRUM_LENGTH ? PITCH_WEIGHT : 1);
  }
  const chance = DRIFT + ((1 - DRIFT) * WINDOW_SPECTRA * (1 / a[DIMENSIONS] + 1 / b[DIMENSIONS])) / 2;
  return total / (CEPSTRUM_LENGTH + PITCH_WEIGHT) / chance;
}
