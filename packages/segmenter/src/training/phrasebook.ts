import type { Columns } from "../features/columns.ts";
import { type Phrasebook, phrasebookFeatures } from "../features/phrasebook.ts";
import type { HashWeights } from "../features/phrases.ts";
import { firstAtLeast } from "../sorted.ts";
import type { Example } from "./examples.ts";
import type { Labels } from "./labels.ts";
import { fitPhrases } from "./phrases.ts";
import { boundaryWeight, type Sample, sampleRows } from "./rows.ts";

/** A story's early part and its late part are each a third of it, up to this many words. */
const LONGEST_STAGE_WORDS = 110;
const MOST_STAGE_PHRASES = 15_000;

/** The rows of one example that each part of a phrasebook learns from. */
export type PhraseLesson = { example: Example } & Record<keyof Phrasebook, Sample>;

export function phraseLessons(
  examples: readonly Example[],
  labels: readonly Labels[],
  seed: number,
): PhraseLesson[] {
  const edges = sampleRows(labels, 12, seed);
  const [early, late] = (["early", "late"] as const).map((stage) =>
    sampleRows(
      examples.map((example, index) => labelStage(example, labels[index], stage)),
      2,
      seed,
    ),
  );
  return examples.map((example, index) => ({
    example,
    edges: edges[index],
    early: early[index],
    late: late[index],
  }));
}

/** A poorer copy has the same words as its original, so it has no weight here. */
function labelStage(
  { wording, candidates: { tokens }, isOriginal }: Example,
  { labels, weights }: Labels,
  stage: "early" | "late",
): Labels {
  const inStage = new Uint8Array(tokens.length);
  const edges = [0, ...tokens.filter((_, row) => labels[row]), wording.tokens.ids.length];
  for (let story = 1; story + 1 < edges.length; story++) {
    const other = edges[stage === "early" ? story + 1 : story - 1] - edges[story];
    const reach = Math.min(Math.abs(other) / 3, LONGEST_STAGE_WORDS * wording.tokensPerWord);
    const from = stage === "early" ? edges[story] : edges[story] - reach;
    inStage.fill(1, firstAtLeast(tokens, from), firstAtLeast(tokens, from + reach));
  }
  return { labels: inStage, weights: weights.map((weight) => Number(isOriginal && weight > 0)) };
}

export function fitEdges(lessons: readonly PhraseLesson[]): HashWeights {
  return fitPhrases(
    lessons.map(({ example }) => example.sayings.edges),
    lessons.map(({ edges }) => edges),
  );
}

export function fitPhrasebook(lessons: readonly PhraseLesson[]): Phrasebook {
  const l2 = Math.max(20, boundaryWeight(lessons.map(({ edges }) => edges)) / 70);
  const fitStage = (stage: "early" | "late") =>
    fitPhrases(
      lessons.map(({ example }) => example.sayings.sentences),
      lessons.map((lesson) => lesson[stage]),
      { l2, mostPhrases: MOST_STAGE_PHRASES },
    );
  return { edges: fitEdges(lessons), early: fitStage("early"), late: fitStage("late") };
}

/** All of an example's features. */
export function withPhrasebook(
  { columns, wording, candidates, sayings }: Example,
  book: Phrasebook,
): Columns {
  return { ...columns, ...phrasebookFeatures(wording, candidates.tokens, sayings, book) };
}
