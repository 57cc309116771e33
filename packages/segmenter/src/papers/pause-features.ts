import {
  normaliseByTone,
  pausesBetween,
  resetAcross,
  type Sides,
  type ToneStatistics,
} from "@storyseam/audio";
import type { Cue, FeatureTable, Recording, TimeSpan } from "@storyseam/core";
import { type Hearing, measureSyllables, type Syllables } from "../features/syllables.ts";
import { type AddedFeatures, measureAdded, withAdded } from "./added-features.ts";
import { hear } from "./hearing.ts";

/** The columns of the pitch-reset recipe. */
export const PAUSE_COLUMNS = {
  pause: "pause.seconds",
  raw: "reset.raw",
  speaker: "reset.speaker",
  tone: "reset.tone",
} as const;

/** The pitch-reset paper's candidates in one recording, with all that needs no training. */
export interface MeasuredPauses {
  hearing: Hearing & { notes: string[] };
  /** The pauses. A story would begin at the end of one. */
  gaps: TimeSpan[];
  syllables: Syllables;
  added: FeatureTable["columns"];
}

/** Measures the pauses that the transcript records, as TDT's do, or else those of 0.1 s or more in the audio. */
export async function measurePauses(recording: Recording, features?: AddedFeatures): Promise<MeasuredPauses> {
  const hearing = await hear(recording);
  const { transcript } = recording;
  const gaps =
    transcript?.kind === "timed" && transcript.pauses?.length
      ? recordedPauses(transcript.pauses, transcript.cues, hearing.audio.seconds)
      : pausesBetween(hearing.speech);
  const places = Float64Array.from(gaps, ({ end }) => end);
  const syllables = await measureSyllables(hearing, gaps);
  return { hearing, gaps, syllables, added: measureAdded(recording, places, features) };
}

/** Those between two utterances. Records with no word between them are one pause. */
function recordedPauses(records: TimeSpan[], cues: Cue[], seconds: number): TimeSpan[] {
  const words = cues.flatMap((cue) => cue.words ?? [cue]);
  const pauses: TimeSpan[] = [];
  let spoken = 0;
  for (const { start, end } of records.toSorted((a, b) => a.start - b.start)) {
    const spokenBefore = spoken;
    while (spoken < words.length && words[spoken].start < (start + end) / 2) spoken++;
    if (spoken === 0 || spoken === words.length || end >= seconds) continue;
    const last = pauses.at(-1);
    if (last && (spoken === spokenBefore || end <= last.end)) last.end = Math.max(last.end, end);
    else pauses.push({ start, end });
  }
  return pauses;
}

/** Whether training met any tone. If not, as in English, there is nothing for equation 4 to take out. */
export function hasTones(statistics: ToneStatistics): boolean {
  return statistics.some(Boolean);
}

/** Each pause's length, and its raw (in hertz), speaker-normalised, and speaker- and tone-normalised reset. */
export function pauseTable({ gaps, syllables, added }: MeasuredPauses, tones: ToneStatistics): FeatureTable {
  const reset = ({ before, after }: Sides) =>
    resetAcross({ before: meanOverWidth(before, gaps.length), after: meanOverWidth(after, gaps.length) });
  const own = {
    [PAUSE_COLUMNS.pause]: Float32Array.from(gaps, ({ start, end }) => end - start),
    [PAUSE_COLUMNS.raw]: reset(syllables.f0Hz),
    [PAUSE_COLUMNS.speaker]: reset(syllables.pitch),
    [PAUSE_COLUMNS.tone]: reset(hasTones(tones) ? normaliseByTone(syllables, tones) : syllables.pitch),
  };
  return { rowCount: gaps.length, columns: withAdded(own, added) };
}

/** The mean of each pause's syllables on one side, of those that have a value. */
function meanOverWidth(values: Float32Array, pauseCount: number): Float32Array {
  return Float32Array.from({ length: pauseCount }, (_, pause) => {
    let total = 0;
    let count = 0;
    for (let at = pause; at < values.length; at += pauseCount) {
      if (Number.isNaN(values[at])) continue;
      total += values[at];
      count++;
    }
    return total / count;
  });
}
