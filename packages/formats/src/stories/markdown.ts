import type { Segmentation, Transcript } from "@storyseam/core";
import { MARKDOWN_MARK } from "../recognition/formats.ts";
import { shortClock } from "../syntax/clock.ts";
import { joinWords, oneLine } from "../syntax/prose.ts";
import { runsOf } from "../transcripts/cues.ts";
import { splitTranscript } from "../transcripts/split.ts";
import { spokenItems } from "../transcripts/write.ts";
import { shownTitle } from "./chapters.ts";

/** The transcript, if there is one, under a heading for each story. */
export function writeMarkdown(
  segmentation: Segmentation,
  transcript?: Transcript,
  audioName?: string,
): string {
  const parts = transcript ? splitTranscript(transcript, segmentation) : [];
  const sections = segmentation.stories.flatMap(({ start, title }, at) => [
    `## ${start === null ? "" : `${shortClock(start)} `}${asText(shownTitle(title, at))}`,
    ...(parts[at] ? paragraphs(parts[at]) : []),
  ]);
  return `${[MARKDOWN_MARK, ...(audioName ? [`# ${asText(audioName)}`] : []), ...sections].join("\n\n")}\n`;
}

function paragraphs(transcript: Transcript): string[] {
  return runsOf(spokenItems(transcript), (item, previous) => item.speaker !== previous.speaker).map(
    (turn) => {
      const { speaker } = turn[0];
      return `${speaker ? `**${asText(speaker)}:** ` : ""}${asText(joinWords(turn))}`;
    },
  );
}

/** Escapes what Markdown would read as markup, anywhere or at the start of a line. */
function asText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>&#|~$]|^[-+=:]/g, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}
