import type { Analysis } from "../analysis.ts";
import { ROUNDING } from "../choosing/controls.ts";
import { endOf, placesOf } from "../describing/places.ts";
import { firstAtLeast } from "../sorted.ts";
import type { Limits } from "./select.ts";

/** No story is empty, even where a transcript has candidates past the end of its audio. */
const LEAST_LENGTH = 10 * ROUNDING;

export interface Rules {
  /** Where the recording begins, where each candidate is and where the recording ends, in the user's unit. */
  marks: ArrayLike<number>;
  minLength: number;
  maxLength: number;
  /** Candidates that must be chosen, and candidates that must not. */
  kept: ReadonlySet<number>;
  forbidden: ReadonlySet<number>;
}

/** The rules for an analysis. Those that are not given bind nothing. */
export function rulesOf(analysis: Analysis, given: Partial<Omit<Rules, "marks">> = {}): Rules {
  const marks = new Float64Array(analysis.places.length + 2).fill(endOf(analysis), 1);
  marks.set(placesOf(analysis, analysis.places), 1);
  return { marks, minLength: 0, maxLength: Infinity, kept: new Set(), forbidden: new Set(), ...given };
}

/** Turns the user's rules into ranges of nodes. `places` and `reach` are those of the gains. */
export function buildLimits(rules: Rules, places: Float64Array, reach: number): Limits {
  const { marks, maxLength, kept } = rules;
  const minLength = Math.max(rules.minLength, LEAST_LENGTH);
  const limits = {
    earliest: new Int32Array(marks.length),
    latest: new Int32Array(marks.length),
    firstNear: new Int32Array(marks.length),
    forbidden: new Uint8Array(marks.length),
  };
  for (let node = 1, lastKept = 0; node < marks.length; node++) {
    limits.earliest[node] = Math.max(lastKept, firstAtLeast(marks, marks[node] - maxLength - ROUNDING));
    limits.latest[node] = Math.min(node, firstAtLeast(marks, marks[node] - minLength + ROUNDING)) - 1;
    limits.firstNear[node] = node > places.length ? node : 1 + firstAtLeast(places, places[node - 1] - reach);
    if (kept.has(node - 1)) lastKept = node;
    else if (rules.forbidden.has(node - 1)) limits.forbidden[node] = 1;
  }
  return limits;
}
