import { type Cue, StoryseamError, type Transcript } from "@storyseam/core";
import { fullClock } from "../syntax/clock.ts";
import { escapeMarkup } from "../syntax/markup.ts";
import { oneLine } from "../syntax/prose.ts";

/** A transcript as WebVTT with voices, or as text with a line for each cue and `Name:` labels. */
export function writeTranscript(transcript: Transcript, format: "webvtt" | "text"): string {
  if (format === "text") {
    return spokenItems(transcript)
      .map(({ text, speaker }) => `${speaker ? `${speaker}: ` : ""}${text}\n`)
      .join("");
  }
  if (transcript.kind === "untimed") throw new StoryseamError("WebVTT needs times, and this text has none");
  return `WEBVTT\n${transcript.cues.map((cue) => `\n${webVttCue(cue)}`).join("")}`;
}

export function webVttCue({ start, end, text, speaker }: Cue): string {
  const voice = speaker ? `<v ${escapeMarkup(oneLine(speaker))}>` : "";
  return `${fullClock(start)} --> ${fullClock(end)}\n${voice}${escapeMarkup(oneLine(text))}\n`;
}

/** The cues or the lines. */
export function spokenItems(transcript: Transcript): { text: string; speaker?: string }[] {
  return transcript.kind === "timed" ? transcript.cues : transcript.lines;
}
