import type { Cue, Transcript } from "@storyseam/core";
import { fullClock } from "../syntax/clock.ts";
import { escapeMarkup } from "../syntax/markup.ts";
import { oneLine } from "../syntax/prose.ts";

/** Cues as a WebVTT file, with their speakers as voices. */
export function writeWebVtt(cues: readonly Cue[]): string {
  return `WEBVTT\n${cues.map((cue) => `\n${webVttCue(cue)}`).join("")}`;
}

export function webVttCue({ start, end, text, speaker }: Cue): string {
  const voice = speaker ? `<v ${escapeMarkup(oneLine(speaker))}>` : "";
  return `${fullClock(start)} --> ${fullClock(end)}\n${voice}${escapeMarkup(oneLine(text))}\n`;
}

/** The cues or the lines. */
export function spokenItems(transcript: Transcript): { text: string; speaker?: string }[] {
  return transcript.kind === "timed" ? transcript.cues : transcript.lines;
}
