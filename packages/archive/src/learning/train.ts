import { basename, join, resolve } from "node:path";
import {
  bundledModel,
  type Corpus,
  type Genre,
  type TrainOptions as RecipeOptions,
  train,
  writeModel,
} from "@storyseam/segmenter";
import { concerning } from "../files/file-error.ts";
import { isFolder } from "../files/input.ts";
import { checkOutput, writeOutput } from "../files/output.ts";
import { forStep } from "../reporting.ts";
import { type CorpusOptions, findLabelled, type LabelledFiles, readAllLabelled } from "./corpus.ts";
import { HELD_OUT_FOLDERS, pathsOf } from "./layout.ts";
import { loadModel } from "./models.ts";

/** Options of {@link trainModel}. */
export interface TrainOptions
  extends Omit<CorpusOptions, "skippedFolders">,
    Pick<RecipeOptions, "recipe" | "learner" | "seed"> {
  /** The model file to write. */
  out: string;
  /** A model to adapt: the path of one, or `bundled`. */
  from?: string;
  /** The kind of speech in every folder, by which `genre` can later choose among them. */
  genre?: Genre;
  /** Replaces a file that exists, unless it is an input. */
  force?: boolean;
}

/** How much of a corpus a model was trained on. */
export interface CorpusSize {
  folder: string;
  recordingCount: number;
  boundaryCount: number;
}

/**
 * Trains a model, each folder being one corpus. Where a folder has `train/`, only that is read; the
 * pitch-reset recipe also reads `dev/`, to choose its pause threshold.
 */
export async function trainModel(folders: readonly string[], options: TrainOptions): Promise<CorpusSize[]> {
  const { out, force, recipe, learner, seed, genre, onProgress } = options;
  const from =
    options.from === undefined ? undefined : ((await loadModel(options.from)) ?? (await bundledModel()));
  const found: { name: string; folder: string; files: LabelledFiles[] }[] = [];
  const devFiles: LabelledFiles[] = [];
  for (const given of folders) {
    const folder = (await isFolder(join(given, "train"))) ? join(given, "train") : given;
    const files = await findLabelled(folder, { ...options, skippedFolders: HELD_OUT_FOLDERS });
    found.push({ name: basename(resolve(folder).replace(/[\\/]train$/, "")), folder, files });
    if (recipe === "pitch-reset" && (await isFolder(join(given, "dev"))))
      devFiles.push(...(await findLabelled(join(given, "dev"), options)));
  }
  const inputs = pathsOf([...found.flatMap(({ files }) => files), ...devFiles]);
  const protection = { force, inputs: inputs.concat(options.from ?? []) };
  await checkOutput(out, protection);

  const corpora: Corpus[] = [];
  for (const [at, { name, files }] of found.entries()) {
    corpora.push({
      name,
      genre,
      recordings: await readAllLabelled(files, forStep(options, at, found.length)),
    });
  }
  const dev = await readAllLabelled(devFiles, options);
  const model = await concerning(folders.join(", "), () =>
    train(corpora, {
      recipe,
      learner,
      seed,
      from,
      dev,
      onProgress: (fraction) => onProgress?.(fraction, "Training"),
    }),
  );
  await writeOutput(out, writeModel(model), protection);
  return found.map(({ folder, files }) => ({
    folder,
    recordingCount: files.length,
    boundaryCount: files.reduce((count, { reference }) => count + reference.boundaries.length, 0),
  }));
}
