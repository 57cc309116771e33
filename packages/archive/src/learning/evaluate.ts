import type { Segmentation } from "@storyseam/core";
import { poolScores, type Scores } from "@storyseam/evaluation";
import { readSegmentation } from "@storyseam/formats";
import { type Genre, scoreSegmentation, segment } from "@storyseam/segmenter";
import { concerning, FileError } from "../files/file-error.ts";
import { openInput, readWhole } from "../files/input.ts";
import { forStep } from "../reporting.ts";
import { resultPath } from "../results.ts";
import { type CorpusOptions, findLabelled, type LabelledFiles, readLabelled } from "./corpus.ts";
import { loadModel } from "./models.ts";

/** Options of {@link evaluateFolder}. */
export interface EvaluateOptions extends CorpusOptions {
  /** A folder of saved `.stories.json` results to score, in place of a model. Each recording must have one. */
  found?: string;
  /** The path of a model file. The default is the bundled model. */
  model?: string;
  genre?: Genre;
  /** Tells the model how many stories each reference has. */
  givenCount?: boolean;
  /** In seconds, or for untimed text in lines. The default is 15 s, or the exact line. */
  tolerance?: number;
}

/** The pooled scores of a folder, and those of each recording. */
export interface Evaluation extends Scores {
  tolerance: number;
  unit: "second" | "line";
  recordings: (Scores & { name: string })[];
}

const DEFAULT_TOLERANCE = { second: 15, line: 0 };

/** Scores a model, or saved results, against the references under a folder. */
export async function evaluateFolder(folder: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  const { found, genre, givenCount } = options;
  const model = await loadModel(options.model);
  const labelled = await findLabelled(folder, options);
  const { unit } = labelled[0].reference;
  if (labelled.some(({ reference }) => reference.unit !== unit)) {
    throw new FileError(folder, "some references count seconds and others lines; evaluate them apart");
  }
  const { tolerance = DEFAULT_TOLERANCE[unit] } = options;
  // Read first, so that a missing result is met before any audio is decoded.
  const saved = found === undefined ? [] : await readResults(found, labelled);

  const recordings: Evaluation["recordings"] = [];
  for (const [at, files] of labelled.entries()) {
    const recording = await readLabelled(files, forStep(options, at, labelled.length));
    const count = givenCount ? files.reference.boundaries.length + 1 : undefined;
    const scores = await concerning(files.audio ?? files.transcripts[0], async () =>
      scoreSegmentation(recording, saved[at] ?? (await segment(recording, { model, genre, count })), {
        tolerance,
      }),
    );
    recordings.push({ name: files.name, ...scores });
  }
  return { ...poolScores(recordings), tolerance, unit, recordings };
}

async function readResults(folder: string, labelled: LabelledFiles[]): Promise<Segmentation[]> {
  const results: Segmentation[] = [];
  for (const { name, reference } of labelled) {
    const path = resultPath(folder, name, "json");
    const result = await concerning(path, async () =>
      readSegmentation(await readWhole(await openInput(path))),
    );
    if ((result.duration === null) !== (reference.unit === "line")) {
      throw new FileError(path, `the reference counts ${reference.unit}s, and this result does not`);
    }
    results.push(result);
  }
  return results;
}
