import type { Analysis } from "../analysis.ts";
import { expectedCount } from "../rate.ts";
import { sum } from "../sorted.ts";
import { expectedGains, type Gains } from "./gains.ts";
import { buildLimits, type Rules } from "./limits.ts";
import { boundaryProbabilities } from "./posterior.ts";
import { type Limits, selectByCount, selectByPrice } from "./select.ts";

/** Summed over the slack, chances overstate how often a boundary is right. This power of them fits `dev/`. */
const MODESTY = 1.25;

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
  const select = (within: Limits) =>
    boundaryCount === undefined
      ? selectForF1(gains, within, expected)
      : selectByCount(gains, within, boundaryCount);
  const thin = thinned(limits, rules, analysis.logOdds, expected);
  const chosen = (thin && select(thin)) ?? select(limits);
  return (
    chosen && {
      chosen,
      confidences: decoding.slack > 0 ? gains.hits.map((hit) => hit ** MODESTY) : gains.hits,
    }
  );
}

/** Where nothing is likely, an editor is better served by no boundary than by a guess. */
const LEAST_PRICE = 0.2;

/** A boundary raises the expected F1 if its chance is over half of that F1, so the price is found by iteration. */
function selectForF1(gains: Gains, limits: Limits, expected: number): number[] | undefined {
  // A short clip may well be one story, and a boundary must be likelier than that.
  const chanceOfNone = Math.min(Math.exp(-expected), 0.5);
  let chosen: number[] | undefined;
  for (let round = 0, price = 0.3; round < 3; round++) {
    chosen = selectByPrice(gains, limits, price);
    if (!chosen) return undefined;
    const f1 = (2 * sum(chosen.map((candidate) => gains.hits[candidate]))) / (chosen.length + expected) || 0;
    price = Math.max(f1 / 2, LEAST_PRICE, chanceOfNone);
  }
  return chosen;
}

/** Choosing takes time by the square of the candidates in a story, so beyond this many only the best of each run is tried. */
const MOST_CANDIDATES_PER_STORY = 50;

function thinned(
  limits: Limits,
  { kept }: Rules,
  logOdds: Float64Array,
  expected: number,
): Limits | undefined {
  const runLength = Math.ceil(logOdds.length / (expected + 1) / MOST_CANDIDATES_PER_STORY);
  if (runLength < 2) return undefined;
  const forbidden = limits.forbidden.slice().fill(1, 1, -1);
  for (let first = 0; first < logOdds.length; first += runLength) {
    let best = -1;
    for (let candidate = first; candidate < Math.min(first + runLength, logOdds.length); candidate++)
      if (!limits.forbidden[candidate + 1] && !(logOdds[best] >= logOdds[candidate])) best = candidate;
    forbidden[best + 1] = 0;
  }
  for (const candidate of kept) forbidden[candidate + 1] = 0;
  return { ...limits, forbidden };
}
