import { type Classifier, type DecisionTree, predict } from "@storyseam/classifiers";
import { type LabelledRecording, StoryseamError } from "@storyseam/core";
import {
  answersFor,
  checkBoundaryCount,
  measureEach,
  measureTimedWords,
  wordTable,
} from "@storyseam/segmenter/papers";
import { type Detection, scoreChances, summarise, type TimedExample } from "../detection.ts";
import {
  type ExperimentCorpus,
  type ExperimentOptions,
  type Plan,
  type Provenance,
  pick,
  planExperiment,
} from "../protocol.ts";
import {
  type Accuracy,
  accuracyOf,
  classOf,
  fitEach,
  type Removal,
  type Round,
  removeRoots,
  sampleEvenly,
} from "./balanced.ts";
import { type FinalityTest, testFinality } from "./finality.ts";
import { CLASSIFIERS } from "./paper.ts";

/** One set of features. `accuracy` is by the paper's protocol: normalised by story, on a 50/50 sample. */
export interface ClassifierResult extends Accuracy {
  name: string;
  /** That same classifier, run on every word. */
  atTrueRate: Detection;
  /** With no sight of the reference: normalised by speaker, and both grown and scored on every word. */
  deployable: Detection;
  /** The first split's, by the paper's protocol, if it is a C4.5 tree. */
  tree?: DecisionTree;
}

/** The results of the word-prosody paper's experiments. */
export interface WordProsodyReport extends Provenance {
  experiment: "word-prosody";
  /** `sampleCount` words are scored by the paper's protocol, half of them final. */
  corpus: { recordingCount: number; wordCount: number; boundaryCount: number; sampleCount: number };
  /** Prosody, text with silence, and both, each with its column of Table 1 and the paper's own figures. */
  classifiers: (ClassifierResult & {
    removals: Removal[];
    paper: { accuracy: number; removals: Record<string, number> };
  })[];
  /** The last of them with a program's own features, if any were given. */
  withAddedFeatures?: ClassifierResult;
  /** Each text measure and then all three: with silence, as in the paper, and without. */
  textMeasures: { name: string; withSilence: Accuracy; alone: Accuracy }[];
  finality: FinalityTest[];
}

/** Runs the experiments of the paper on prosodic and text features of words in Mandarin broadcast news. */
export async function runWordProsody(
  corpus: ExperimentCorpus,
  options: ExperimentOptions = {},
): Promise<WordProsodyReport> {
  const plan = planExperiment(corpus, options);
  const { provenance } = plan;
  const { seed, tolerance } = provenance;
  const measured = await measureEach(plan.recordings, (recording) =>
    measure(recording, options.features, tolerance),
  );
  const examples = measured.map(({ byStory }) => byStory);
  const deployables = measured.map(({ bySpeaker }) => bySpeaker);
  const byStory = roundsOf(examples, plan);
  const bySpeaker = roundsOf(deployables, plan);
  const sampled = byStory.map(({ train, test }) => ({
    train: sampleEvenly(train, seed),
    test: sampleEvenly(test, seed),
  }));
  for (const { train } of sampled) checkBoundaryCount(train);
  const sampleCount = sampled.flatMap(({ test }) => test.flatMap(({ judgedRows }) => judgedRows)).length;
  if (sampleCount === 0)
    throw new StoryseamError("too few boundaries: none in the test recordings follows a voiced word");

  const added = Object.keys(options.features ?? {});
  const own = Object.keys(examples[0].table.columns).filter((column) => !added.includes(column));
  async function tryColumns(name: string, columns: string[]): Promise<ClassifierResult> {
    const balanced = await fitEach(sampled, columns, provenance);
    return {
      name,
      ...accuracyOf(balanced, sampled, seed),
      atTrueRate: detectionOf(balanced, byStory, provenance),
      deployable: detectionOf(await fitEach(bySpeaker, columns, provenance), bySpeaker, provenance),
      ...(balanced[0].kind === "c45" && { tree: balanced[0] }),
    };
  }

  const classifiers: WordProsodyReport["classifiers"] = [];
  for (const { name, classes, ...paper } of CLASSIFIERS) {
    options.onProgress?.(classifiers.length / (CLASSIFIERS.length + 1));
    const columns = own.filter((column) => classes.includes(classOf(column)));
    const result = await tryColumns(name, columns);
    classifiers.push({
      ...result,
      removals: await removeRoots(sampled, columns, result.accuracy, provenance),
      paper,
    });
  }
  const terms = measured.map((words) => words.terms);
  return {
    experiment: "word-prosody",
    classifiers,
    ...(added.length > 0 && {
      withAddedFeatures: await tryColumns(`combined + ${added.join(", ")}`, [...own, ...added]),
    }),
    textMeasures: await compareTextMeasures(sampled, own, provenance),
    finality: testFinality(examples, terms),
    corpus: {
      recordingCount: examples.length,
      wordCount: examples.reduce((count, { judgedRows }) => count + judgedRows.length, 0),
      boundaryCount: examples.reduce((count, { reference }) => count + reference.boundaries.length, 0),
      sampleCount,
    },
    ...provenance,
  };
}

/** A recording's words, normalised both as the paper does and as a deployed classifier must. */
async function measure(
  recording: LabelledRecording,
  features: ExperimentOptions["features"],
  tolerance: number,
) {
  const words = await measureTimedWords(recording, features);
  const answers = {
    ...answersFor(words.gaps, recording.reference, tolerance),
    seconds: words.hearing.audio.seconds,
  };
  return {
    terms: words.terms,
    bySpeaker: { ...answers, table: wordTable(words) },
    byStory: { ...answers, table: wordTable(words, storyOfEachWord(answers.labels)) },
  };
}

async function compareTextMeasures(
  rounds: Round[],
  allColumns: string[],
  provenance: Provenance,
): Promise<WordProsodyReport["textMeasures"]> {
  const accuracyWith = async (columns: string[]) =>
    accuracyOf(await fitEach(rounds, columns, provenance), rounds, provenance.seed);
  const measures = allColumns.filter((column) => classOf(column) === "text");
  const results: WordProsodyReport["textMeasures"] = [];
  for (const columns of [...measures.map((column) => [column]), measures]) {
    const withSilence = allColumns.filter(
      (column) => columns.includes(column) || classOf(column) === "silence",
    );
    results.push({
      name: columns.length === 1 ? columns[0] : "all three",
      withSilence: await accuracyWith(withSilence),
      alone: await accuracyWith(columns),
    });
  }
  return results;
}

/** Word `i` is final where label `i` is 1, and there is one word more than there are labels. */
function storyOfEachWord(labels: Uint8Array): Int32Array {
  const stories = new Int32Array(labels.length + 1);
  for (const [word, label] of labels.entries()) stories[word + 1] = stories[word] + label;
  return stories;
}

/** Nothing is tuned here, so the dev recordings train too. */
function roundsOf(examples: TimedExample[], { splits }: Plan): Round<TimedExample>[] {
  return splits.map((split) => {
    const { train, dev, test } = pick(examples, split);
    return { train: [...train, ...dev], test };
  });
}

function detectionOf(
  classifiers: Classifier[],
  rounds: Round<TimedExample>[],
  { seed, tolerance }: Provenance,
): Detection {
  const scores = rounds.flatMap(({ test }, round) =>
    test.map((example) => scoreChances(example, predict(classifiers[round], example.table), tolerance)),
  );
  return summarise(scores, seed);
}
