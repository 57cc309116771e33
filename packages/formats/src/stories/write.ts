import type { Segmentation, Transcript } from "@storyseam/core";
import { exactChapters, playerChapters } from "./chapters.ts";
import { writeCsv } from "./csv.ts";
import { writeAudacityLabels, writeStoryTier } from "./editors.ts";
import type { StoryFormat } from "./formats.ts";
import { writeMarkdown } from "./markdown.ts";
import {
  writeCueSheet,
  writeFfmetadata,
  writePodcastChapters,
  writePodlove,
  writeWebVttChapters,
  writeYouTube,
} from "./players.ts";
import { writeTable } from "./table.ts";

/** What some formats need besides the stories. */
export interface WriteOptions {
  /** The text that Markdown puts under each heading. */
  transcript?: Transcript;
  /** The name of the audio file, which a CUE sheet points to and Markdown is headed with. */
  audioName?: string;
}

/** The stories as the text of a file. Throws a `StoryseamError` where they break a rule of the format. */
export function writeStories(
  segmentation: Segmentation,
  format: StoryFormat,
  { transcript, audioName }: WriteOptions = {},
): string {
  switch (format) {
    case "table":
      return writeTable(segmentation);
    case "json":
      return `${JSON.stringify(segmentation, null, 2)}\n`;
    case "markdown":
      return writeMarkdown(segmentation, transcript, audioName);
    case "csv":
      return writeCsv(segmentation);
    case "audacity":
      return writeAudacityLabels(exactChapters(segmentation));
    case "textgrid":
      return writeStoryTier(exactChapters(segmentation));
    case "youtube":
      return writeYouTube(playerChapters(segmentation));
    case "podcast":
      return writePodcastChapters(playerChapters(segmentation));
    case "podlove":
      return writePodlove(playerChapters(segmentation));
    case "webvtt":
      return writeWebVttChapters(playerChapters(segmentation));
    case "ffmetadata":
      return writeFfmetadata(playerChapters(segmentation));
    case "cue":
      return writeCueSheet(playerChapters(segmentation), audioName);
  }
}
