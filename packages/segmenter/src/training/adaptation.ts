import { type LabelledRecording, StoryseamError } from "@storyseam/core";
import { adaptationTable, inputOf, phrasesOf } from "../adaptation.ts";
import { analyseByDefault } from "../analyse.ts";
import type { Analysis } from "../analysis.ts";
import { scorePhrases } from "../features/phrases.ts";
import type { AdaptationPart, DefaultModel } from "../model/model.ts";
import { expectedCount, secondsOf, withExpectedCount } from "../rate.ts";
import { sum } from "../sorted.ts";
import { fitCorrection } from "./correction.ts";
import { inTokens, naming } from "./examples.ts";
import { areLoose, labelCandidates, reachOf } from "./labels.ts";
import { fitPhrases } from "./phrases.ts";
import { FOLD_COUNT, foldOf, sampleRows } from "./rows.ts";

/** The model, with a part that corrects it by a few recordings of one show: their phrases, cues and story length. */
export async function adaptModel(
  model: DefaultModel,
  recordings: readonly LabelledRecording[],
  { seed, onProgress }: { seed: number; onProgress?: (fraction: number) => void },
): Promise<DefaultModel> {
  const all = [];
  for (const recording of recordings) {
    const analysis = await naming(recording, () => analyseByDefault(recording, { model }));
    all.push({ analysis, reference: await naming(recording, () => referenceFor(analysis, recording)) });
    onProgress?.(all.length / (recordings.length + 1));
  }
  const input = all.some(({ analysis }) => inputOf(analysis) === "wording") ? "wording" : "delivery";
  const used = all.filter(({ analysis }) => inputOf(analysis) === input);
  const isLoose = areLoose(
    used.map(({ analysis, reference }) => ({ seconds: secondsOf(analysis), reference })),
  );
  // The rate is learned apart, so each recording's log-odds are first given the right one.
  const bases = used.map(({ analysis, reference }) =>
    withExpectedCount(analysis.logOdds, reference.boundaries.length + 0.1),
  );
  const samples = sampleRows(
    used.map(({ analysis, reference }, index) =>
      labelCandidates(analysis.places, reference, {
        reach: reachOf(reference, isLoose),
        hints: bases[index],
      }),
    ),
    12,
    seed,
  );

  const phrases = used.map(({ analysis }) => phrasesOf(analysis));
  const fitWithout = (fold: number) => {
    const rest = [...used.keys()].filter((index) => foldOf(index, used.length) !== fold);
    return fitPhrases(
      rest.map((index) => phrases[index]),
      rest.map((index) => samples[index]),
      { l2: 10, baseMargins: rest.flatMap((index) => samples[index].rows.map((row) => bases[index][row])) },
    );
  };
  const folds = Array.from({ length: FOLD_COUNT }, (_, fold) => fitWithout(fold));
  const unseen = phrases.map((own, index) => scorePhrases(own, folds[foldOf(index, used.length)]));
  const trees = fitCorrection(
    used.map(({ analysis }, index) => ({
      columns: adaptationTable(analysis, unseen[index]).columns,
      sample: samples[index],
      logOdds: bases[index].map((value, row) => value + unseen[index][row]),
    })),
    seed,
  );

  const boundaryCount = sum(all.map(({ reference }) => reference.boundaries.length));
  const part: AdaptationPart = {
    kind: "adaptation",
    name: String(model.parts.filter(({ kind }) => kind === "adaptation").length + 1),
    input,
    phrases: fitWithout(-1),
    trees,
    countFactor: (boundaryCount + 1) / (sum(all.map(({ analysis }) => expectedCount(analysis.logOdds))) + 1),
    storySeconds: Math.max(
      1,
      sum(all.map(({ analysis }) => secondsOf(analysis))) / (boundaryCount + all.length),
    ),
  };
  onProgress?.(1);
  return { ...model, parts: [...model.parts, part] };
}

/** The reference in the unit of the analysis's places. */
function referenceFor({ duration, text }: Analysis, { reference }: LabelledRecording) {
  if (reference.unit !== (duration === null ? "line" : "second"))
    throw new StoryseamError(`the reference counts ${reference.unit}s, which the recording does not`);
  return text && duration === null ? inTokens(reference, text.wording) : reference;
}
