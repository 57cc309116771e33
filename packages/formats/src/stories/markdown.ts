import type { Segmentation, Transcript } from "@storyseam/core";
import { MARKDOWN_MARK } from "../recognition/formats.ts";
import { shortClock } from "../syntax/clock.ts";
import { joinWords, oneLine } from "../syntax/prose.ts";
import { runsOf } from "../transcripts/cues.ts";
import { splitTranscript } from "../transcripts/split.ts";
import { spokenItems } from "../transcripts/write.ts";
import { shownTitle } from "./chapters.ts";
import { outline } from "./outline.ts";

/** The transcript, if there is one, under a heading for each story and sub-topic. */
export function writeMarkdown(
  segmentation: Segmentation,
  transcript?: Transcript,
  audioName?: string,
): string {
  const entries = outline(segmentation.stories);
  const leaves = entries.map(({ story }) => story).filter(({ stories }) => !stories?.length);
  const parts = transcript ? splitTranscript(transcript, { ...segmentation, stories: leaves }) : [];
  const partOf = new Map(parts.map((part, at) => [leaves[at], part]));
  const sections = entries.flatMap(({ story, index, isSubTopic }) => {
    const time = story.start === null ? "" : `${shortClock(story.start)} `;
    const part = partOf.get(story);
    return [
      `${isSubTopic ? "###" : "##"} ${time}${asText(shownTitle(story.title, index))}`,
      ...(part ? paragraphs(part) : []),
    ];
  });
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
