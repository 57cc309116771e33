import { findSpeakers, measureResets, pausesBetween } from "@storyseam/audio";
import type { FeatureTable, Frames, TimeSpan } from "@storyseam/core";
import { type Columns, column, Neighbourhoods } from "./columns.ts";
import { pauseFeatures } from "./gaps.ts";

const RESET_SECONDS = [0.3, 1, 3, 8];

/** How each pause between stretches of speech is spoken. Without frames, only the pauses' lengths are known. */
export function deliveryFeatures(speech: readonly TimeSpan[], frames: Frames | undefined): FeatureTable {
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
    ...(frames && voiceFeatures(speech, frames, times)),
  };
  return { rowCount: rows, columns };
}

function voiceFeatures(speech: readonly TimeSpan[], frames: Frames, times: number[]): Columns {
  const { speakerOf, change } = findSpeakers(frames, speech);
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
