import { learnToneStatistics } from "@storyseam/audio";
import { fit, type Learner } from "@storyseam/classifiers";
import type { LabelledRecording } from "@storyseam/core";
import type { AddedFeatures } from "./added-features.ts";
import { growDetector } from "./detector.ts";
import { answersFor, checkBoundaryCount, measureEach, PAPER_TOLERANCE_SECONDS, stack } from "./examples.ts";
import type { PaperModel, PitchResetModel, WordProsodyModel } from "./model.ts";
import { measurePauses, PAUSE_COLUMNS, pauseTable } from "./pause-features.ts";
import { measureTimedWords, wordTable } from "./word-features.ts";

const tolerance = PAPER_TOLERANCE_SECONDS;
/** Without recordings set aside for it, one in this many chooses the pause threshold. */
const DEV_STRIDE = 4;

interface Options {
  learner?: Learner;
  seed?: number;
  dev?: readonly LabelledRecording[];
  features?: AddedFeatures;
}

export function trainPaper(
  recipe: PaperModel["recipe"],
  recordings: readonly LabelledRecording[],
  options: Options,
): Promise<PaperModel> {
  return recipe === "pitch-reset"
    ? trainPitchReset(recordings, options)
    : trainWordProsody(recordings, options);
}

/** The paper's best detector: pause length with speaker- and tone-normalised reset. */
async function trainPitchReset(
  recordings: readonly LabelledRecording[],
  { learner = "c45", seed = 0, dev = [], features = {} }: Options,
): Promise<PitchResetModel> {
  const all = [...recordings, ...dev];
  const measured = await measureEach(all, (recording) => measurePauses(recording, features));
  const isDev = (at: number) => (dev.length > 0 ? at >= recordings.length : (at + 1) % DEV_STRIDE === 0);
  const tones = learnToneStatistics(measured.filter((_, at) => !isDev(at)).map(({ syllables }) => syllables));
  const examples = measured.map((pauses, at) => ({
    ...answersFor(pauses.gaps, all[at].reference, tolerance),
    table: pauseTable(pauses, tones),
  }));
  const train = examples.filter((_, at) => !isDev(at));
  const heldOut = examples.filter((_, at) => isDev(at));
  checkBoundaryCount(train);
  const columns = [PAUSE_COLUMNS.pause, PAUSE_COLUMNS.tone, ...Object.keys(features)];
  const settings = { columns, learner, seed, tolerance };
  const detector = await growDetector(train, heldOut.length > 0 ? heldOut : train, settings);
  return { recipe: "pitch-reset", tones, ...detector };
}

/** The paper's combined classifier, as it can be deployed: normalised by speaker, and grown on every word. */
async function trainWordProsody(
  recordings: readonly LabelledRecording[],
  { learner = "c45", seed = 0, features }: Options,
): Promise<WordProsodyModel> {
  const examples = await measureEach(recordings, async (recording) => {
    const words = await measureTimedWords(recording, features);
    return { ...answersFor(words.gaps, recording.reference, tolerance), table: wordTable(words) };
  });
  checkBoundaryCount(examples);
  const { table, labels } = stack(examples, Object.keys(examples[0].table.columns));
  return { recipe: "word-prosody", classifier: await fit(table, labels, { learner, seed }) };
}
