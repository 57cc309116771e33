import { logit, predict } from "@storyseam/classifiers";
import { type FeatureTable, type Recording, StoryseamError, type TimeSpan } from "@storyseam/core";
import type { Analysis } from "../analysis.ts";
import { tokenFinder } from "../features/syllables.ts";
import { termShares } from "../score-wording.ts";
import type { Wording } from "../wording.ts";
import type { AddedFeatures } from "./added-features.ts";
import { accepted, detect } from "./detector.ts";
import type { PaperModel } from "./model.ts";
import { hasTones, type MeasuredPauses, measurePauses, pauseTable } from "./pause-features.ts";
import { measureTimedWords, wordTable } from "./word-features.ts";

/** A pure leaf says 0 or 1, which would leave the controls nothing to weigh. */
const LEAST_CHANCE = 0.005;
/** A leaf gives all its candidates one score. Where a control must choose among them, the longer pause wins. */
const LOG_ODDS_PER_SECOND = 0.01;

/** Finds and scores candidates as a paper does. */
export async function analyseByPaper(
  recording: Recording,
  model: PaperModel,
  features: AddedFeatures | undefined,
): Promise<Analysis> {
  if (model.recipe === "word-prosody") {
    const words = await measureTimedWords(recording, features);
    return analysisOf(words, predict(model.classifier, checked(wordTable(words), model)));
  }
  const pauses = await measurePauses(recording, features);
  if (hasTones(model.tones) && pauses.hearing.wording?.language !== "zh")
    pauses.hearing.notes.push("there is no Mandarin transcript to give tones, so the pauses alone decide");
  return analysisOf(pauses, detect(model, checked(pauseTable(pauses, model.tones), model)));
}

function checked(table: FeatureTable, { classifier }: PaperModel): FeatureTable {
  const absent = classifier.columns.filter((name) => !Object.hasOwn(table.columns, name));
  if (absent.length === 0) return table;
  throw new StoryseamError(
    `the model needs features that the program which trained it added: ${absent.join(", ")}`,
  );
}

function analysisOf(
  { hearing, gaps }: Pick<MeasuredPauses, "hearing" | "gaps">,
  chances: Float64Array,
): Analysis {
  const { audio, speech, wording, notes } = hearing;
  const places = Float64Array.from(gaps, ({ end }) => end);
  return {
    language: wording?.language ?? "und",
    duration: audio.seconds,
    places,
    span: {
      start: Math.min(speech[0]?.start ?? 0, gaps[0]?.start ?? Infinity),
      end: Math.max(speech.at(-1)?.end ?? audio.seconds, places.at(-1) ?? 0),
    },
    logOdds: chances.map((chance, row) => {
      const bounded = Math.max(LEAST_CHANCE, Math.min(chance, 1 - LEAST_CHANCE));
      return logit(bounded) + LOG_ODDS_PER_SECOND * (gaps[row].end - gaps[row].start);
    }),
    decided: accepted(chances),
    decoding: { slack: 0, cohesionWeight: 0 },
    sources: [],
    text: wording && textOf(wording, gaps),
    notes,
  };
}

function textOf(wording: Wording, gaps: TimeSpan[]): Analysis["text"] {
  if (!wording.times) return undefined;
  const tokenAfter = tokenFinder(wording.times);
  const last = wording.tokens.ids.length - 1;
  const tokens = Int32Array.from(gaps, ({ start, end }) => Math.min(tokenAfter((start + end) / 2), last));
  return { wording, tokens, shares: termShares(wording, undefined) };
}
