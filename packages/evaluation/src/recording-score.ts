import { type Reference, StoryseamError } from "@storyseam/core";
import { boundarySimilarity } from "./boundary-similarity.ts";
import { type CsegCounts, type CsegScores, countCsegWindows, csegScores } from "./cseg.ts";
import {
  countMatches,
  type DetectionScores,
  detectionScores,
  isWithin,
  type MatchCounts,
} from "./matching.ts";
import { cutAt, runningTotals } from "./segments.ts";
import { pk, windowDiff } from "./windows.ts";

/**
 * How long a recording is: in seconds, or for untimed text in words (in Chinese, characters) on each line of the
 * file, blank lines included.
 */
export type Extent = { seconds: number } | { lineLengths: readonly number[]; language: string };

/** Options of `scoreRecording`. Places and distances are in the reference's unit. */
export interface ScoringOptions {
  /** How far a found boundary may be from the reference's and still match it. */
  tolerance: number;
  extent: Extent;
}

/** Every score of one recording or of several, with the counts that let them be pooled. */
export interface Scores extends DetectionScores, CsegScores, MatchCounts, CsegCounts {
  pk: number;
  windowDiff: number;
  /** Over whole seconds or lines. A near miss is one within the tolerance, or one unit off. */
  boundarySimilarity: number;
  recordingCount: number;
}

const CSEG_WINDOW = { seconds: 15, words: 50, characters: 75 };

/** How near, in seconds, a found boundary may come to the labelled start or an uncertain place and be excused. */
const EXCUSED_SECONDS = 1;

/**
 * Scores the boundaries found in one recording, given in the reference's unit. Those outside the labelled span or
 * at an uncertain place are dropped, and windows slide over the labelled span only.
 */
export function scoreRecording(
  reference: Reference,
  found: readonly number[],
  { tolerance, extent }: ScoringOptions,
): Scores {
  const { length, unitsBefore, csegWindow } = measure(reference, extent);
  const { boundaries, start = 0, end = length, skipped = [] } = reference;
  const kept = found.filter((place) => isJudged(reference, place));
  const segmentsIn = (unit: (place: number) => number) =>
    [boundaries, kept].map((places) => cutAt(places.map(unit), unit(start), unit(Math.min(end, length))));

  const [wanted, estimate] = segmentsIn(unitsBefore);
  const [wantedPlaces, estimatePlaces] = segmentsIn(Math.round);
  const fromStart = (place: number) => unitsBefore(place) - unitsBefore(start);
  const matches = countMatches(boundaries, kept, { tolerance });
  const windows = countCsegWindows(wanted, estimate, {
    windowSize: csegWindow,
    skipped: skipped.map((span) => ({ start: fromStart(span.start), end: fromStart(span.end) })),
  });
  return {
    ...detectionScores(matches),
    pk: pk(wanted, estimate),
    windowDiff: windowDiff(wanted, estimate),
    boundarySimilarity: boundarySimilarity(wantedPlaces, estimatePlaces, {
      maxOffset: Math.max(1, Math.round(tolerance)),
    }),
    ...csegScores(windows),
    recordingCount: 1,
    ...matches,
    ...windows,
  };
}

function isJudged({ unit, start, end = Infinity, uncertain = [] }: Reference, place: number): boolean {
  const excused = unit === "second" ? EXCUSED_SECONDS : 0;
  if (place <= 0 || place >= end) return false;
  if (start !== undefined && (place < start || isWithin(place, start, excused))) return false;
  return !uncertain.some((doubt) => isWithin(place, doubt, excused));
}

/** The recording's length in the reference's unit, and how a place maps to the units that windows slide over. */
function measure(reference: Reference, extent: Extent) {
  if ("seconds" in extent) {
    if (reference.unit !== "second")
      throw new StoryseamError("the reference counts lines, but the recording is timed");
    return { length: extent.seconds, unitsBefore: Math.round, csegWindow: CSEG_WINDOW.seconds };
  }
  if (reference.unit !== "line")
    throw new StoryseamError("the reference counts seconds, but the text has no times");
  const totals = runningTotals(extent.lineLengths);
  const length = extent.lineLengths.length;
  return {
    length,
    unitsBefore: (line: number) => totals[Math.max(0, Math.min(Math.floor(line), length))],
    csegWindow: extent.language === "zh" ? CSEG_WINDOW.characters : CSEG_WINDOW.words,
  };
}

/**
 * The scores of several recordings together. F1 and Cseg come from added counts; Pk, WindowDiff and boundary
 * similarity are means over recordings. With no recordings there are no errors.
 */
export function poolScores(scores: readonly Scores[]): Scores {
  const matches = { matchedCount: 0, referenceCount: 0, foundCount: 0 };
  const windows = { boundaryWindows: 0, missedWindows: 0, storyWindows: 0, falseAlarmWindows: 0 };
  const sums = { pk: 0, windowDiff: 0, boundarySimilarity: 0 };
  let recordingCount = 0;
  // Spelt out, since resampling pools thousands of times and fields named by a variable are many times slower.
  for (const score of scores) {
    matches.matchedCount += score.matchedCount;
    matches.referenceCount += score.referenceCount;
    matches.foundCount += score.foundCount;
    windows.boundaryWindows += score.boundaryWindows;
    windows.missedWindows += score.missedWindows;
    windows.storyWindows += score.storyWindows;
    windows.falseAlarmWindows += score.falseAlarmWindows;
    sums.pk += score.pk * score.recordingCount;
    sums.windowDiff += score.windowDiff * score.recordingCount;
    sums.boundarySimilarity += score.boundarySimilarity * score.recordingCount;
    recordingCount += score.recordingCount;
  }
  const mean = (sum: number, ofNone: number) => (recordingCount === 0 ? ofNone : sum / recordingCount);
  const { precision, recall, f1 } = detectionScores(matches);
  return {
    precision,
    recall,
    f1,
    pk: mean(sums.pk, 0),
    windowDiff: mean(sums.windowDiff, 0),
    boundarySimilarity: mean(sums.boundarySimilarity, 1),
    ...csegScores(windows),
    recordingCount,
    ...matches,
    ...windows,
  };
}
