import { basename, join, resolve } from "node:path";
import { bundledModel, type Corpus, train, writeModel } from "@storyseam/segmenter";
import { concerning } from "../files/file-error.ts";
import { isFolder } from "../files/input.ts";
import { checkOutput, writeOutput } from "../files/output.ts";
import { forStep } from "../reporting.ts";
import { type CorpusOptions, findLabelled, type LabelledFiles, readAllLabelled } from "./corpus.ts";
import { loadModel } from "./models.ts";

/** Options of {@link trainModel}. */
export interface TrainOptions extends Omit<CorpusOptions, "skippedFolders"> {
  /** The model file to write. */
  out: string;
  /** A model to adapt: the path of one, or `bundled`. */
  from?: string;
  seed?: number;
  /** Replaces a file that exists, unless it is an input. */
  force?: boolean;
}

/** How much of a corpus a model was trained on. */
export interface CorpusSize {
  folder: string;
  recordingCount: number;
  boundaryCount: number;
}

const HELD_OUT_FOLDERS = ["dev", "test", "benchmark", "unlabelled"];

/** Trains a model, each folder being one corpus. Where a folder has `train/`, only that is read. */
export async function trainModel(folders: readonly string[], options: TrainOptions): Promise<CorpusSize[]> {
  const { out, force, seed, onProgress } = options;
  const from = await (options.from === "bundled" ? bundledModel() : loadModel(options.from));
  const found: { name: string; folder: string; files: LabelledFiles[] }[] = [];
  for (const given of folders) {
    const folder = (await isFolder(join(given, "train"))) ? join(given, "train") : given;
    const files = await findLabelled(folder, { ...options, skippedFolders: HELD_OUT_FOLDERS });
    found.push({ name: basename(resolve(folder).replace(/[\\/]train$/, "")), folder, files });
  }
  const inputs = found
    .flatMap(({ files }) => files)
    .flatMap(({ audio = [], transcripts, references }) => transcripts.concat(audio, references));
  const protection = { force, inputs: inputs.concat(options.from ?? []) };
  await checkOutput(out, protection);

  const corpora: Corpus[] = [];
  for (const [at, { name, files }] of found.entries()) {
    corpora.push({ name, recordings: await readAllLabelled(files, forStep(options, at, found.length)) });
  }
  const model = await concerning(folders.join(", "), () =>
    train(corpora, { seed, from, onProgress: (fraction) => onProgress?.(fraction, "Training") }),
  );
  await writeOutput(out, writeModel(model), protection);
  return found.map(({ folder, files }) => ({
    folder,
    recordingCount: files.length,
    boundaryCount: files.reduce((count, { reference }) => count + reference.boundaries.length, 0),
  }));
}
