import type { Cue, TimedTranscript } from "@storyseam/core";
import { parseRows } from "../syntax/delimited.ts";
import { speakingSeconds } from "../syntax/prose.ts";
import { timedTranscript } from "./cues.ts";

/** Half-way by ratio between the length of speech in seconds, which is 1, and in milliseconds. */
const LEAST_MILLISECONDS_RATIO = Math.sqrt(1000);

/** Whisper's TSV and whisper.cpp's CSV, which count whole milliseconds. Other times are seconds or clocks. */
export function readWhisperTable(text: string): TimedTranscript {
  const rows = parseRows(text);
  const cues = rows.map((row) => ({
    start: row.number("start"),
    end: row.number("end"),
    text: row.cell("text") ?? "",
    speaker: row.cell("speaker"),
  }));
  const areWhole = rows.every((row) => /^\d+$/.test(`${row.cell("start")}${row.cell("end")}`));
  if (!areWhole || isTooFastInMilliseconds(cues)) return timedTranscript(cues);
  return timedTranscript(cues.map((cue) => ({ ...cue, start: cue.start / 1000, end: cue.end / 1000 })));
}

/** A table that was typed in has whole seconds. */
function isTooFastInMilliseconds(cues: Cue[]): boolean {
  const length = cues.reduce((sum, { start, end }) => sum + end - start, 0);
  const seconds = cues.reduce((sum, { text }) => sum + speakingSeconds(text), 0);
  return length > 0 && length < LEAST_MILLISECONDS_RATIO * seconds;
}
