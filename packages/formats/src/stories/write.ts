import type { Segmentation, Transcript } from "@storyseam/core";
import { writeTable } from "./table.ts";

/** The name of a format that stories can be written in. */
export type StoryFormat = "table" | "json";

/** What some formats need besides the stories. */
export interface WriteOptions {
  /** The text that Markdown puts under each heading. */
  transcript?: Transcript;
  /** The name of the audio file, which a CUE sheet points to and Markdown is headed with. */
  audioName?: string;
}

/** Each format that stories can be written in, with its file extensions, the usual one first. */
export const STORY_FORMATS: readonly { name: StoryFormat; extensions: readonly string[] }[] = [
  { name: "table", extensions: [".table.txt"] },
  { name: "json", extensions: [".stories.json", ".json"] },
];

/** The stories as the text of a file. */
export function writeStories(
  segmentation: Segmentation,
  format: StoryFormat,
  _options: WriteOptions = {},
): string {
  return format === "table" ? writeTable(segmentation) : `${JSON.stringify(segmentation, null, 2)}\n`;
}
