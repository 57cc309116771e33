import {
  findSpeakers,
  measureResets,
  normaliseByTone,
  pausesBetween,
  resetAcross,
  type Speakers,
  type TonalPitch,
  type ToneStatistics,
} from "@storyseam/audio";
import type { FeatureTable, Frames, TimeSpan } from "@storyseam/core";
import { firstAtLeast } from "../sorted.ts";
import type { Wording } from "../wording.ts";
import { atRows, type Columns, column, Neighbourhoods } from "./columns.ts";
import { pauseFeatures } from "./gaps.ts";
import { measureSyllables } from "./syllables.ts";

const RESET_SECONDS = [0.3, 1, 3, 8];
/** Tones cost time to read, and a story hardly ever begins after a shorter pause. */
const LEAST_TONAL_PAUSE_SECONDS = 0.4;

/** How each pause between stretches of speech is spoken. Without frames, only the pauses' lengths are known. */
export function deliveryFeatures(
  speech: readonly TimeSpan[],
  frames: Frames | undefined,
): { table: FeatureTable; speakerOf?: Speakers["speakerOf"] } {
  const speakers = frames && findSpeakers(frames, speech);
  const pauses = pausesBetween(speech);
  const rows = pauses.length;
  const times = pauses.map(({ end }) => end);
  const columns: Columns = {
    ...pauseFeatures(
      column(rows, (row) => pauses[row].end - pauses[row].start),
      times,
    ),
    "position.secondsBefore": column(rows, (row) => Math.min(pauses[row].start - speech[0].start, 20)),
    "position.secondsAfter": column(rows, (row) => Math.min(speech[rows].end - pauses[row].end, 20)),
    ...(speakers && voiceFeatures(speech, frames, speakers, times)),
  };
  return { table: { rowCount: rows, columns }, speakerOf: speakers?.speakerOf };
}

function voiceFeatures(
  speech: readonly TimeSpan[],
  frames: Frames,
  { speakerOf, change }: Speakers,
  times: number[],
): Columns {
  const distance = change.subarray(1);
  const { before, after } = new Neighbourhoods(times, 5).peaks(distance, 0.5);
  const columns: Columns = {
    "voice.distance": distance,
    "voice.overPeak": column(times.length, (row) => distance[row] / Math.max(before[row], after[row])),
  };
  const resets = measureResets(frames, speech, { windowSeconds: RESET_SECONDS, speakerOf });
  for (const [index, { pitch, intensityDb, semitones }] of resets.entries()) {
    const seconds = RESET_SECONDS[index];
    for (const [family, sides] of Object.entries({ pitch, intensity: intensityDb })) {
      columns[`${family}.reset${seconds}`] = sides.after.map((value, row) => value - sides.before[row]);
      if (seconds > 3) continue;
      columns[`${family}.before${seconds}`] = sides.before;
      columns[`${family}.after${seconds}`] = sides.after;
    }
    if (seconds < 3) continue;
    columns[`voice.semitones${seconds}`] = semitones.after.map((value, row) =>
      Math.abs(value - semitones.before[row]),
    );
  }
  return columns;
}

/** The features of the pause before each candidate, named apart from those that a transcript's own times give. */
export function heardFeatures(ofPauses: Columns, pauses: Int32Array): Columns {
  return Object.fromEntries(
    Object.entries(ofPauses).map(([name, values]) => [`${name}Heard`, atRows(values, pauses)]),
  );
}

/** The syllables beside some of a recording's pauses. */
export interface TonalPauses {
  syllables: TonalPitch;
  /** Each pause's entry in `syllables`, or -1. */
  entries: number[];
}

/** Undefined but for Mandarin with a timed transcript. */
export async function measureTones(heard: {
  audio: Frames;
  speech: readonly TimeSpan[];
  speakerOf: Speakers["speakerOf"];
  wording: Wording | undefined;
}): Promise<TonalPauses | undefined> {
  const { speech, speakerOf, wording } = heard;
  if (wording?.language !== "zh" || !wording.times) return undefined;
  const long: TimeSpan[] = [];
  const entries = pausesBetween(speech).map((pause) =>
    pause.end - pause.start >= LEAST_TONAL_PAUSE_SECONDS ? long.push(pause) - 1 : -1,
  );
  const ends = speech.map(({ end }) => end);
  const speakerAt = (seconds: number) => speakerOf[Math.min(firstAtLeast(ends, seconds), ends.length - 1)];
  return { syllables: await measureSyllables({ ...heard, speakerAt }, long), entries };
}

/** The reset between the two syllables, normalised by speaker and by tone. */
export function toneFeatures({ syllables, entries }: TonalPauses, statistics: ToneStatistics): Columns {
  const resets = resetAcross(normaliseByTone(syllables, statistics));
  return { "pitch.resetByTone": atRows(resets, entries) };
}
