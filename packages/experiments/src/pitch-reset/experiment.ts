import { learnToneStatistics, type ToneStatistics } from "@storyseam/audio";
import type { DecisionTree } from "@storyseam/classifiers";
import { type Comparison, compareScores, type DetectionScores, type Scores } from "@storyseam/evaluation";
import {
  answersFor,
  checkBoundaryCount,
  type Detector,
  detect,
  growDetector,
  hasTones,
  hypothesised,
  type MeasuredPauses,
  measureEach,
  measurePauses,
  measureSyllables,
  pauseTable,
} from "@storyseam/segmenter/papers";
import { type Detection, scoreChances, summarise, type TimedExample } from "../detection.ts";
import {
  type ExperimentCorpus,
  type ExperimentOptions,
  type Plan,
  type Provenance,
  pick,
  planExperiment,
  type Split,
} from "../protocol.ts";
import { type Heuristic, mainRules } from "./heuristics.ts";
import { DETECTORS } from "./paper.ts";
import { contrastTonePairs, type TonePairs } from "./tone-pairs.ts";

/** Syllables on each side of a pause, beyond the paper's one. */
const WIDER_REGIONS = [2, 3, 5];

/** How one set of features did on recordings that chose nothing. */
export interface DetectorResult extends Detection {
  name: string;
  /** The pause threshold that each split chose. */
  leastPauseSeconds: number[];
  /** Its F less that of pause alone, with a paired test. */
  overPause: Comparison;
}

/** The results of the pitch-reset paper's experiments. */
export interface PitchResetReport extends Provenance {
  experiment: "pitch-reset";
  corpus: {
    recordingCount: number;
    seconds: number;
    candidateCount: number;
    boundaryCount: number;
    boundariesWithoutPause: number;
  };
  /** Of tones 1 to 4 outside the test set. All are null in a corpus without tones. */
  toneStatistics: ToneStatistics;
  /** Table 2's seven, each with the paper's own figures. */
  detectors: (DetectorResult & { paper: DetectionScores })[];
  /** The last of them, over regions of 1, 2, 3 and 5 syllables. */
  widerRegions: (DetectorResult & { syllables: number })[];
  /** The last of them with a program's own features, if any were given. */
  withAddedFeatures?: DetectorResult;
  /** Figures 3 and 4: before and after tone normalisation. */
  tonePairs: Record<"speaker" | "tone", TonePairs>;
  /** Figure 5 and Table 3: the last detector of the first split, if it is a C4.5 tree. */
  tree?: { classifier: DecisionTree; leastPauseSeconds: number; rules: Heuristic[] };
  notes: string[];
}

interface Trial {
  detectors: Detector[];
  /** Of each recording that was scored. */
  scores: Scores[];
}

/** Runs the experiments of the paper on pause and pitch reset in Mandarin broadcast news. */
export async function runPitchReset(
  corpus: ExperimentCorpus,
  options: ExperimentOptions = {},
): Promise<PitchResetReport> {
  const plan = planExperiment(corpus, options);
  const { recordings, provenance } = plan;
  const measured = await measureEach(recordings, (recording) => measurePauses(recording, options.features));
  const splits = splitsOf(measured, plan);
  for (const { train } of splits) checkBoundaryCount(train);

  const added = Object.keys(options.features ?? {});
  const trialCount = DETECTORS.length + WIDER_REGIONS.length + Math.min(added.length, 1);
  let trialsDone = 0;
  const run = async (columns: string[], on = splits) => {
    options.onProgress?.(trialsDone++ / trialCount);
    return tryColumns(on, columns, provenance);
  };
  const trials: Trial[] = [];
  for (const { columns } of DETECTORS) trials.push(await run(columns));
  const result = (name: string, { detectors, scores }: Trial): DetectorResult => ({
    name,
    ...summarise(scores, provenance.seed),
    leastPauseSeconds: detectors.map(({ leastPauseSeconds }) => leastPauseSeconds),
    overPause: compareScores(scores, trials[0].scores, provenance).f1,
  });

  const last = DETECTORS.length - 1;
  const { columns } = DETECTORS[last];
  const widerRegions = [{ syllables: 1, ...result("1 syllable", trials[last]) }];
  for (const syllables of WIDER_REGIONS) {
    const trial = await run(columns, splitsOf(await widen(measured, syllables), plan));
    widerRegions.push({ syllables, ...result(`${syllables} syllables`, trial) });
  }
  const [{ classifier, leastPauseSeconds }] = trials[last].detectors;
  const toneStatistics = tonesOf(measured.slice(0, recordings.length - (corpus.test?.length ?? 0)));
  const examples = examplesOf(measured, toneStatistics, plan);
  return {
    experiment: "pitch-reset",
    detectors: DETECTORS.map(({ name, paper }, at) => ({ ...result(name, trials[at]), paper })),
    widerRegions,
    ...(added.length > 0 && {
      withAddedFeatures: result(`the last + ${added.join(", ")}`, await run([...columns, ...added])),
    }),
    tonePairs: contrastTonePairs(
      examples,
      measured.map(({ syllables }) => syllables.tones),
    ),
    ...(classifier.kind === "c45" && {
      tree: {
        classifier,
        leastPauseSeconds,
        rules: mainRules(classifier, hypothesised(splits[0].test, leastPauseSeconds)),
      },
    }),
    toneStatistics,
    corpus: describeCorpus(examples),
    notes: hasTones(toneStatistics)
      ? []
      : ["No Mandarin transcript gives tones, so the tone-normalised reset is the speaker-normalised one."],
    ...provenance,
  };
}

function tonesOf(measured: readonly MeasuredPauses[]): ToneStatistics {
  return learnToneStatistics(measured.map(({ syllables }) => syllables));
}

function examplesOf(
  measured: MeasuredPauses[],
  tones: ToneStatistics,
  { recordings, provenance }: Plan,
): TimedExample[] {
  return measured.map((pauses, at) => ({
    ...answersFor(pauses.gaps, recordings[at].reference, provenance.tolerance),
    table: pauseTable(pauses, tones),
    seconds: pauses.hearing.audio.seconds,
  }));
}

/** Each split's tables use the tone statistics of its own training recordings. */
function splitsOf(measured: MeasuredPauses[], plan: Plan): Split<TimedExample>[] {
  return plan.splits.map((split) =>
    pick(examplesOf(measured, tonesOf(pick(measured, split).train), plan), split),
  );
}

function widen(measured: MeasuredPauses[], width: number): Promise<MeasuredPauses[]> {
  return Promise.all(
    measured.map(async (pauses) => ({
      ...pauses,
      syllables: await measureSyllables(pauses.hearing, pauses.gaps, width),
    })),
  );
}

async function tryColumns(
  splits: Split<TimedExample>[],
  columns: string[],
  { learner, seed, tolerance }: Provenance,
): Promise<Trial> {
  const trial: Trial = { detectors: [], scores: [] };
  for (const { train, dev, test } of splits) {
    const detector = await growDetector(train, dev, { columns, learner, seed, tolerance });
    trial.detectors.push(detector);
    for (const example of test)
      trial.scores.push(scoreChances(example, detect(detector, example.table), tolerance));
  }
  return trial;
}

function describeCorpus(examples: TimedExample[]): PitchResetReport["corpus"] {
  const total = (count: (example: TimedExample) => number) =>
    examples.reduce((sum, example) => sum + count(example), 0);
  const boundaryCount = total(({ reference }) => reference.boundaries.length);
  return {
    recordingCount: examples.length,
    seconds: Math.round(total(({ seconds }) => seconds)),
    candidateCount: total(({ judgedRows }) => judgedRows.length),
    boundaryCount,
    boundariesWithoutPause: boundaryCount - total(({ labels }) => labels.filter(Boolean).length),
  };
}
