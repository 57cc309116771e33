import { sigmoid } from "@storyseam/classifiers";
import type { Analysis } from "../analysis.ts";
import { type Choice, decode } from "../decoding/decode.ts";
import { rulesOf } from "../decoding/limits.ts";
import { firstAtLeast } from "../sorted.ts";
import { perAnalysis } from "./memo.ts";
import { candidateAt, placesOf, toThousandths } from "./places.ts";

/** A place where a story might begin. */
export interface RankedCandidate {
  /** In seconds, or for untimed text in lines. */
  place: number;
  /** That a story begins there or near enough to count as right. */
  probability: number;
}

/** The choice where no control is set. Its confidences serve always: asking for more stories makes none likelier. */
export const freeChoiceOf: (analysis: Analysis) => Choice = perAnalysis((analysis) => {
  const own = { chosen: analysis.decided ?? [], confidences: analysis.logOdds.map(sigmoid) };
  return analysis.decided ? own : (decode(analysis, rulesOf(analysis), undefined) ?? own);
});

/** Every candidate, chosen or not, in the order of the recording. */
export function rankCandidates(analysis: Analysis): RankedCandidate[] {
  const probabilities = freeChoiceOf(analysis).confidences;
  return Array.from(placesOf(analysis, analysis.places), (place, candidate) => ({
    place,
    probability: toThousandths(probabilities[candidate]),
  }));
}

/** Between two candidates, a position is near a boundary only as surely as both are. */
export function probabilityAt(analysis: Analysis, position: number): number {
  const probabilities = freeChoiceOf(analysis).confidences;
  const next = firstAtLeast(analysis.places, position);
  const between = Math.min(probabilities[next - 1] ?? 0, probabilities[next] ?? 0);
  return toThousandths(
    probabilities[candidateAt(analysis, position)] ?? (analysis.decoding.slack > 0 ? between : 0),
  );
}
