import type { TimedTranscript } from "@storyseam/core";
import { parseRows } from "../syntax/delimited.ts";
import { timedTranscript } from "./cues.ts";

/** Whisper's TSV and whisper.cpp's CSV, which count whole milliseconds. Other times are seconds or clocks. */
export function readWhisperTable(text: string): TimedTranscript {
  const rows = parseRows(text);
  const perSecond = rows.every((row) => /^\d+$/.test(`${row.cell("start")}${row.cell("end")}`)) ? 1000 : 1;
  return timedTranscript(
    rows.map((row) => ({
      start: row.number("start") / perSecond,
      end: row.number("end") / perSecond,
      text: row.cell("text") ?? "",
      speaker: row.cell("speaker"),
    })),
  );
}
