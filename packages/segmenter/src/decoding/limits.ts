import { firstAtLeast } from "../sorted.ts";
import type { Limits } from "./select.ts";

/** Lengths are compared as they will be printed, not as floats happen to subtract. */
const ROUNDING = 1e-9;

export interface Rules {
  /** Where the recording begins, where each candidate is and where the recording ends, in the user's unit. */
  marks: ArrayLike<number>;
  minLength: number;
  maxLength: number;
  /** Candidates that must be chosen, and candidates that must not. */
  kept: ReadonlySet<number>;
  forbidden: ReadonlySet<number>;
}

/** Turns the user's rules into ranges of nodes. `places` and `reach` are those of the gains. */
export function buildLimits(rules: Rules, places: Float64Array, reach: number): Limits {
  const { marks, minLength, maxLength, kept } = rules;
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
