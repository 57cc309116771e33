import { mkdir } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import type { StoryFormat } from "@storyseam/formats";
import { digestFile } from "../files/digest.ts";
import { concerning, FileError } from "../files/file-error.ts";
import { loadModel, modelFile } from "../learning/models.ts";
import { findUsableRecordings } from "../recordings/pairing.ts";
import { resultPath } from "../results.ts";
import type { SegmentOptions } from "../segment.ts";
import { serverOf } from "../transcription/server.ts";
import { catalogueRows, checkCatalogue, writeCatalogue } from "./catalogue.ts";
import { ENGINE, inputsOf, type Job, pathOf, settingsOf } from "./job.ts";
import type { Ending, PoolOptions } from "./pool.ts";
import { BatchProgress } from "./progress.ts";
import { recall } from "./receipts.ts";

/** Options of {@link segmentFolder}. */
export interface BatchOptions extends SegmentOptions, PoolOptions {
  /** False to use audio alone. */
  transcript?: false;
  /** The folder to write to. Subfolders are mirrored in it. */
  out: string;
  /** The default is JSON. */
  format?: StoryFormat;
  /** Replaces files that are not earlier results, unless they are inputs. */
  force?: boolean;
  /** A CSV file to list every story in, once the batch ends. */
  catalogue?: string;
  /** The URL of a Redis server, whose workers then do the work. */
  queue?: string;
}

/** What became of one recording of a batch. `path` is its audio, or else its first transcript. */
export type Outcome =
  { path: string; out: string; storyCount: number; skipped: boolean } | { path: string; error: Error };

/**
 * Segments every recording in a folder, and yields each outcome as it comes. What an earlier run did is skipped, and
 * one failure does not stop the rest.
 */
export async function* segmentFolder(folder: string, options: BatchOptions): AsyncIterable<Outcome> {
  const { catalogue, force } = options;
  if (options.transcribe !== undefined) serverOf(options);
  const jobs = await planJobs(folder, options);
  if (catalogue) {
    if (jobs.some(({ out }) => resolve(out) === resolve(catalogue))) {
      throw new FileError(catalogue, "a recording's result has this name; choose another for the catalogue");
    }
    await checkCatalogue(catalogue, { force, inputs: jobs.flatMap(inputsOf).concat(options.model ?? []) });
  }
  await concerning(options.out, () => mkdir(options.out, { recursive: true }));
  const rows = new Map<Job, Uint8Array>();
  for await (const [job, ending] of finishJobs(jobs, options)) {
    const path = pathOf(job);
    for (const note of ending.notes) options.onNote?.(note);
    if ("error" in ending) {
      yield { path, error: ending.error };
      continue;
    }
    if (catalogue) rows.set(job, catalogueRows(relative(folder, path).replaceAll(sep, "/"), ending.stories));
    yield { path, out: job.out, storyCount: ending.stories.length, skipped: ending.skipped };
  }
  if (!catalogue) return;
  const inOrder = jobs.flatMap((job) => rows.get(job) ?? []);
  await writeCatalogue(catalogue, inOrder, { force });
}

async function planJobs(folder: string, options: BatchOptions): Promise<Job[]> {
  const path = modelFile(options.model);
  // A model that cannot be read would otherwise fail every recording.
  await loadModel(path);
  const model =
    path === undefined ? undefined : { path, digest: await concerning(path, () => digestFile(path)) };
  const settings = settingsOf(options);
  return (await findUsableRecordings(folder, options)).map(({ name, audio, transcripts }) => ({
    engine: ENGINE,
    files: { name, audio, transcripts },
    out: resultPath(options.out, name, settings.format),
    model,
    settings,
    force: options.force,
  }));
}

async function* finishJobs(jobs: readonly Job[], options: BatchOptions): AsyncIterable<[Job, Ending]> {
  const left: Job[] = [];
  for (const job of jobs) {
    const earlier = await recall(job);
    if (earlier) yield [job, earlier];
    else left.push(job);
  }
  if (left.length === 0) return;
  const progress = await BatchProgress.of(left, options);
  const endings =
    options.queue === undefined
      ? (await import("./pool.ts")).runHere(progress.largestFirst(), options, (job, share) =>
          progress.advance(job, share),
        )
      : (await import("../queue/submit.ts")).runOnQueue(progress.largestFirst(), options.queue, options);
  for await (const ended of endings) {
    progress.advance(ended[0], 1);
    yield ended;
  }
}
