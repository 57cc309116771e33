import { mkdir, readFile } from "node:fs/promises";
import { describeFile, type StoryFormat } from "@storyseam/formats";
import type { Model } from "@storyseam/segmenter";
import { concerning, FileError } from "./files/file-error.ts";
import { writeOutput } from "./files/output.ts";
import { loadModel } from "./learning/models.ts";
import { findUsableRecordings, type RecordingFiles } from "./recordings/pairing.ts";
import { openPaired } from "./recordings/read.ts";
import { forStep } from "./reporting.ts";
import { resultPath, resultText } from "./results.ts";
import { findStories, type SegmentOptions } from "./segment.ts";

/** Options of {@link segmentFolder}. */
export interface BatchOptions extends SegmentOptions {
  /** False to use audio alone. */
  transcript?: false;
  /** The folder to write to. Subfolders are mirrored in it. */
  out: string;
  /** The default is JSON. */
  format?: StoryFormat;
  /** Replaces files that are not earlier results, unless they are inputs. */
  force?: boolean;
}

/** What became of one recording of a batch. `path` is its audio, or else its first transcript. */
export type Outcome = { path: string; out: string; storyCount: number } | { path: string; error: Error };

/** Segments every recording in a folder, and yields each outcome as it comes. One failure does not stop the rest. */
export async function* segmentFolder(folder: string, options: BatchOptions): AsyncIterable<Outcome> {
  const model = await loadModel(options.model);
  const recordings = await findUsableRecordings(folder, options);
  await concerning(options.out, () => mkdir(options.out, { recursive: true }));
  for (const [at, files] of recordings.entries()) {
    const path = files.audio ?? files.transcripts[0];
    yield await segmentOne(files, model, forStep(options, at, recordings.length)).then(
      (written) => ({ path, ...written }),
      (cause) => ({
        path,
        error: cause instanceof FileError ? cause : new FileError(path, cause.message, { cause }),
      }),
    );
  }
}

async function segmentOne(files: RecordingFiles, model: Model | undefined, options: BatchOptions) {
  const { format = "json" } = options;
  const out = resultPath(options.out, files.name, format);
  const opened = await openPaired(files, options);
  const found = await findStories(opened, model, options);
  const text = await resultText(opened, found, format);
  const force = options.force || (await isEarlierResult(out, text));
  await writeOutput(out, text, { force, inputs: opened.inputs.concat(options.model ?? []) });
  return { out, storyCount: found.segmentation.stories.length };
}

/** A chapter file does not say who wrote it, so it counts only if nothing in it would change. */
async function isEarlierResult(path: string, text: string): Promise<boolean> {
  const existing = await readFile(path).catch(() => undefined);
  if (!existing) return false;
  const { kind, format } = describeFile(existing);
  return kind === "result" || format === "markdown" || existing.toString() === text;
}
