import type { Analysis } from "../analysis.ts";
import { expectedCount } from "../rate.ts";
import { sum } from "../sorted.ts";
import { DECODER } from "../tuning.ts";
import { expectedGains, type Gains } from "./gains.ts";
import { buildLimits, type Rules } from "./limits.ts";
import { boundaryProbabilities } from "./posterior.ts";
import { type Limits, selectByCount, selectByPrice } from "./select.ts";

/** The chosen candidates, ascending, and every candidate's confidence. */
export interface Choice {
  chosen: number[];
  confidences: Float64Array;
}

/** Chooses boundaries within the rules: `boundaryCount` of them, or as many as pays. Undefined if none can be. */
export function decode(
  analysis: Analysis,
  rules: Rules,
  boundaryCount: number | undefined,
): Choice | undefined {
  const { places, span, decoding } = analysis;
  const length = rules.marks[rules.marks.length - 1] - rules.marks[0];
  const expected =
    boundaryCount ??
    Math.max(
      length / rules.maxLength - 1,
      Math.min(expectedCount(analysis.logOdds), length / rules.minLength - 1),
      0,
    );
  const chances = boundaryProbabilities(analysis, Math.min(expected, 0.9 * places.length));
  const gains = expectedGains(places, chances, { span, boundaryCount: expected, slack: decoding.slack });
  const limits = buildLimits(rules, places, gains.reach);
  const chosen =
    boundaryCount === undefined
      ? selectForF1(gains, limits, expected)
      : selectByCount(gains, limits, boundaryCount);
  return chosen && { chosen, confidences: gains.hits };
}

/** A boundary raises the expected F1 if its chance is over half of that F1, so the price is found by iteration. */
function selectForF1(gains: Gains, limits: Limits, expected: number): number[] | undefined {
  const P = DECODER;
  let chosen: number[] | undefined;
  for (let round = 0, price = 0.3; round < 3; round++) {
    chosen = selectByPrice(gains, limits, price);
    if (!chosen) return undefined;
    const f1 = (2 * sum(chosen.map((candidate) => gains.hits[candidate]))) / (chosen.length + expected) || 0;
    price = Math.max(P.price * f1, P.floor);
  }
  return chosen;
}
