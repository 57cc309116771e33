import { readCorpus } from "@storyseam/archive";
import type { LabelledRecording } from "@storyseam/core";
import { poolScores, type Scores, scoreIntervals } from "@storyseam/evaluation";
import { type AnalyseOptions, type Genre, scoreSegmentation, segment } from "@storyseam/segmenter";
import { type Bench, corpus } from "./bench.ts";
import type { Row } from "./row.ts";

export type CorpusName =
  | "news-en-audio"
  | "reading-zh-audio"
  | "news-zh"
  | "podcasts-zh"
  | "podcasts-en"
  | "meetings-ami"
  | "meetings-icsi";

/** The corpora that have `train/` and `dev/`. A tolerance is in seconds, or for `news-zh` in lines. */
export const CORPORA: Record<CorpusName, { tolerance: number; genre: Genre }> = {
  "news-en-audio": { tolerance: 1, genre: "news" },
  "reading-zh-audio": { tolerance: 1, genre: "reading" },
  "news-zh": { tolerance: 0, genre: "news" },
  "podcasts-zh": { tolerance: 30, genre: "talk" },
  "podcasts-en": { tolerance: 30, genre: "talk" },
  "meetings-ami": { tolerance: 30, genre: "meeting" },
  "meetings-icsi": { tolerance: 30, genre: "meeting" },
};

export function readDev(bench: Bench, name: CorpusName): Promise<LabelledRecording[]> {
  return readCorpus(corpus(bench, `${name}/dev`));
}

/** Segments and scores each recording. */
export async function scoreAll(
  recordings: readonly LabelledRecording[],
  { tolerance, isCountGiven, ...options }: AnalyseOptions & { tolerance: number; isCountGiven?: boolean },
): Promise<Scores[]> {
  const scores: Scores[] = [];
  for (const recording of recordings) {
    const count = isCountGiven ? recording.reference.boundaries.length + 1 : undefined;
    scores.push(scoreSegmentation(recording, await segment(recording, { ...options, count }), { tolerance }));
  }
  return scores;
}

/** A pooled score, with its 95% bootstrap interval over recordings. */
export function scoreRow(what: string, scores: Scores[], measure: "f1" | "pk", bound?: number): Row {
  return {
    what: `${what}, ${measure === "f1" ? "F1" : "Pk"}`,
    figure: poolScores(scores)[measure],
    interval: scoreIntervals(scores, { seed: 0 })[measure],
    target:
      bound === undefined
        ? undefined
        : { of: "figure", ...(measure === "f1" ? { atLeast: bound } : { atMost: bound }) },
  };
}

export const audioAlone = (recording: LabelledRecording): LabelledRecording => ({
  ...recording,
  transcript: undefined,
});
export const textAlone = (recording: LabelledRecording): LabelledRecording => ({
  ...recording,
  audio: undefined,
});
