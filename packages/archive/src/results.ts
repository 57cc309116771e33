import { basename, join } from "node:path";
import { type Segmentation, StoryseamError, type Transcript } from "@storyseam/core";
import { formatForExtension, STORY_FORMATS, type StoryFormat, writeStories } from "@storyseam/formats";
import { concerning } from "./files/file-error.ts";
import { isFolder } from "./files/input.ts";
import { checkOutput, writeOutput } from "./files/output.ts";
import type { OpenRecording } from "./recordings/read.ts";

/** Where and how stories are written. */
export interface ResultOptions {
  /** The default is what the extension of `out` asks for; JSON in a folder; and otherwise a table. */
  format?: StoryFormat;
  /** A file, or a folder to write `<stem>.stories.json` or its like into. Without it, nothing is written. */
  out?: string;
  /** Replaces a file that exists, unless it is an input. */
  force?: boolean;
}

/** The stories of a recording, as a value and as text. */
export interface Result {
  segmentation: Segmentation;
  text: string;
  /** The file that was written. */
  out?: string;
}

/** Stories, with the transcript whose times they go by. */
export interface FoundStories {
  segmentation: Segmentation;
  transcript?: Transcript;
}

/** Whether `out` means a folder: it is one, or it ends in a slash. */
export async function namesFolder(out: string): Promise<boolean> {
  return /[\\/]$/.test(out) || isFolder(out);
}

/** The file in a folder for a recording's stories. */
export function resultPath(folder: string, name: string, format: StoryFormat): string {
  return join(folder, name + STORY_FORMATS.find((entry) => entry.name === format)?.extensions[0]);
}

export function resultText(
  { path, audio }: OpenRecording,
  found: FoundStories,
  format: StoryFormat,
): Promise<string> {
  const audioName = typeof audio?.source === "string" ? basename(audio.source) : undefined;
  return concerning(path, () =>
    writeStories(found.segmentation, format, { transcript: found.transcript, audioName }),
  );
}

/** Finds stories and writes them. A file that may not be written is refused before the work begins. */
export async function produceResult(
  opened: OpenRecording,
  findStories: () => Promise<FoundStories>,
  options: ResultOptions,
): Promise<Result> {
  const { out, format } = await destination(opened, options);
  const protection = { force: options.force, inputs: opened.inputs };
  if (out) await checkOutput(out, protection);
  const found = await findStories();
  const text = await resultText(opened, found, format);
  if (out) await writeOutput(out, text, protection);
  return { segmentation: found.segmentation, text, out };
}

async function destination({ name }: OpenRecording, { out, format }: ResultOptions) {
  if (!out) return { format: format ?? "table" };
  if (await namesFolder(out))
    return { out: resultPath(out, name, format ?? "json"), format: format ?? "json" };
  const chosen = format ?? formatForExtension(out);
  if (!chosen) throw new StoryseamError(`${out}: the extension names no format`);
  return { out, format: chosen };
}

export function withWarnings(segmentation: Segmentation, decoderWarnings: string[]): Segmentation {
  const warnings = [...decoderWarnings, ...(segmentation.warnings ?? [])];
  return warnings.length > 0 ? { ...segmentation, warnings } : segmentation;
}
