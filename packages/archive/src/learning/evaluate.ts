import type { LabelledRecording, Segmentation } from "@storyseam/core";
import {
  type Comparison,
  compareScores,
  type Interval,
  poolScores,
  type Scores,
  scoreIntervals,
} from "@storyseam/evaluation";
import { readSegmentation } from "@storyseam/formats";
import { type Genre, scoreSegmentation, segment } from "@storyseam/segmenter";
import { concerning, FileError } from "../files/file-error.ts";
import { isFolder, openInput, readWhole } from "../files/input.ts";
import { forStep } from "../reporting.ts";
import { resultPath } from "../results.ts";
import { type CorpusOptions, findLabelled, type LabelledFiles, readLabelled } from "./corpus.ts";
import { loadModel } from "./models.ts";

/** Options of {@link evaluateFolder}. */
export interface EvaluateOptions extends CorpusOptions {
  /** A folder of saved `.stories.json` results to score, in place of a model. Each recording must have one. */
  found?: string;
  /** The path of a model file, or `bundled`, which is the default. */
  model?: string;
  /** Another system to compare with: a model file, a folder of saved results, or `bundled`. */
  against?: string;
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
  /** 95% bootstrap intervals over recordings, where there are at least two. */
  intervals?: Partial<Record<keyof Scores, Interval>>;
  /** The other system's scores, and paired tests of this one's less those. */
  against?: { scores: Scores; f1: Comparison; pk: Comparison };
  recordings: (Scores & { name: string })[];
}

/** Gives the stories of the labelled recording at an index. */
type System = (recording: LabelledRecording, at: number) => Segmentation | Promise<Segmentation>;

const DEFAULT_TOLERANCE = { second: 15, line: 0 };

/** Scores a model, or saved results, against the references under a folder. */
export async function evaluateFolder(folder: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  const labelled = await findLabelled(folder, options);
  const { unit } = labelled[0].reference;
  if (labelled.some(({ reference }) => reference.unit !== unit)) {
    throw new FileError(folder, "some references count seconds and others lines; evaluate them apart");
  }
  const { tolerance = DEFAULT_TOLERANCE[unit], against } = options;
  // Loaded first, so that a bad model or a missing result is met before any audio is decoded.
  const systems = [await loadSystem(labelled, options)];
  if (against !== undefined) {
    const found = (await isFolder(against)) ? against : undefined;
    systems.push(await loadSystem(labelled, { ...options, found, model: against }));
  }

  const scores = systems.map((): Evaluation["recordings"] => []);
  for (const [at, files] of labelled.entries()) {
    const recording = await readLabelled(files, forStep(options, at, labelled.length));
    for (const [which, system] of systems.entries()) {
      const scored = await concerning(files.audio ?? files.transcripts[0], async () =>
        scoreSegmentation(recording, await system(recording, at), { tolerance }),
      );
      scores[which].push({ name: files.name, ...scored });
    }
  }
  const [recordings, others] = scores;
  return {
    ...poolScores(recordings),
    tolerance,
    unit,
    ...(recordings.length > 1 && { intervals: scoreIntervals(recordings) }),
    ...(others && { against: { scores: poolScores(others), ...compareScores(recordings, others) } }),
    recordings,
  };
}

async function loadSystem(labelled: LabelledFiles[], options: EvaluateOptions): Promise<System> {
  const { found, genre, givenCount } = options;
  if (found !== undefined) {
    const saved = await readResults(found, labelled);
    return (_, at) => saved[at];
  }
  const model = await loadModel(options.model);
  return (recording) =>
    segment(recording, {
      model,
      genre,
      count: givenCount ? recording.reference.boundaries.length + 1 : undefined,
    });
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
