import { ascending } from "./segments.ts";

/** How many boundaries there were, and how many paired up. Counts of several recordings can be added. */
export interface MatchCounts {
  matchedCount: number;
  referenceCount: number;
  foundCount: number;
}

/** Shares from 0 to 1. */
export interface DetectionScores {
  precision: number;
  recall: number;
  f1: number;
}

/** Decimal times are inexact in binary: 2.2 − 1.2 is a little over 1. */
const SLACK = 1e-9;

/** Whether two places are no further apart than the tolerance. */
export function isWithin(a: number, b: number, tolerance: number): boolean {
  return Math.abs(a - b) <= tolerance + SLACK;
}

/** Counts the largest one-to-one matching of boundaries that lie within the tolerance of each other. */
export function countMatches(
  reference: readonly number[],
  found: readonly number[],
  { tolerance }: { tolerance: number },
): MatchCounts {
  const wanted = ascending(reference);
  const offered = ascending(found);
  let matchedCount = 0;
  // On a line, with one tolerance for all, pairing the earliest two that fit never costs a later pair.
  for (let want = 0, offer = 0; want < wanted.length && offer < offered.length; ) {
    if (isWithin(wanted[want], offered[offer], tolerance)) {
      matchedCount++;
      want++;
      offer++;
    } else if (wanted[want] < offered[offer]) want++;
    else offer++;
  }
  return { matchedCount, referenceCount: wanted.length, foundCount: offered.length };
}

/** Precision is 1 where nothing was found, recall where there was nothing to find, and F1 where both hold. */
export function detectionScores({ matchedCount, referenceCount, foundCount }: MatchCounts): DetectionScores {
  const share = (part: number, whole: number) => (whole === 0 ? 1 : part / whole);
  return {
    precision: share(matchedCount, foundCount),
    recall: share(matchedCount, referenceCount),
    f1: share(2 * matchedCount, referenceCount + foundCount),
  };
}
