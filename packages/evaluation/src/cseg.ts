import type { SegmentLengths } from "./segments.ts";
import { slideWindow } from "./windows.ts";

/** The units from `start` up to, but not including, `end`. */
export interface UnitSpan {
  start: number;
  end: number;
}

/** Options of the counts behind Cseg. */
export interface CsegOptions {
  /** NIST uses 15 seconds, 50 words or 75 Mandarin characters. */
  windowSize: number;
  /** Spans that are not news. Those that touch are merged, and a window wholly inside one is not counted. */
  skipped?: readonly UnitSpan[];
}

/** Counts of windows, which can be added over recordings. */
export interface CsegCounts {
  /** Windows with a reference boundary. */
  boundaryWindows: number;
  /** Those of them with no estimated boundary. */
  missedWindows: number;
  /** Windows with no reference boundary. */
  storyWindows: number;
  /** Those of them with an estimated boundary. */
  falseAlarmWindows: number;
}

/** The segmentation cost of NIST's Topic Detection and Tracking evaluations. Lower is better. */
export interface CsegScores {
  missRate: number;
  falseAlarmRate: number;
  cseg: number;
  /** Cseg over the cost of the cheaper of always and never answering yes, so that 1 is no better than that. */
  normalisedCseg: number;
}

const BOUNDARY_PRIOR = 0.3;
const MISS_COST = 1;
const FALSE_ALARM_COST = 0.3;

/** Counts one recording's windows for `csegScores`. */
export function countCsegWindows(
  reference: SegmentLengths,
  estimate: SegmentLengths,
  { windowSize, skipped = [] }: CsegOptions,
): CsegCounts {
  const counts = { boundaryWindows: 0, missedWindows: 0, storyWindows: 0, falseAlarmWindows: 0 };
  const spans = merged(skipped);
  let next = 0;
  slideWindow(reference, estimate, windowSize, (inReference, inEstimate, start) => {
    // A window compares unit `start` with unit `start + windowSize`; both must be in the span.
    while (next < spans.length && spans[next].end <= start + windowSize) next++;
    if (next < spans.length && spans[next].start <= start) return;
    if (inReference > 0) {
      counts.boundaryWindows++;
      if (inEstimate === 0) counts.missedWindows++;
    } else {
      counts.storyWindows++;
      if (inEstimate > 0) counts.falseAlarmWindows++;
    }
  });
  return counts;
}

function merged(spans: readonly UnitSpan[]): UnitSpan[] {
  const result: UnitSpan[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

/** Cseg = Cmiss · Pmiss · Pseg + Cfa · Pfa · (1 − Pseg), with NIST's constants. A rate over no windows is 0. */
export function csegScores(counts: CsegCounts): CsegScores {
  const missRate = counts.missedWindows / Math.max(1, counts.boundaryWindows);
  const falseAlarmRate = counts.falseAlarmWindows / Math.max(1, counts.storyWindows);
  const neverCost = MISS_COST * BOUNDARY_PRIOR;
  const alwaysCost = FALSE_ALARM_COST * (1 - BOUNDARY_PRIOR);
  const cseg = neverCost * missRate + alwaysCost * falseAlarmRate;
  return { missRate, falseAlarmRate, cseg, normalisedCseg: cseg / Math.min(neverCost, alwaysCost) };
}
