import { pausesBetween } from "@storyseam/audio";
import type { TimeSpan } from "@storyseam/core";
import { firstAtLeast, runningTotals } from "../sorted.ts";

/** A transcript's time `t` is the audio's `rate * t + offset`. */
export interface Drift {
  rate: number;
  offset: number;
}

/** Moments where speech starts or stops, ascending, each weighed by the silence beside it. */
interface Edges {
  times: Float64Array;
  weights: Float64Array;
}

interface Evidence {
  /** Starts and stops, as written and as heard. */
  edges: { written: Edges; heard: Edges }[];
  /** Where a cue was cut in the midst of speech, and the pauses in which no such cut can lie. */
  cuts: number[];
  pauses: { starts: number[]; ends: number[] };
}

interface Fit extends Drift {
  /** How far the agreement stands above that of other offsets, in standard deviations. */
  clarity: number;
}

const MOST_OFFSET_SECONDS = 120;
/** Film at 23.976 frames a second, shown at 25, is 4.3% fast. */
const MOST_DRIFT = 0.05;
const LEAST_SILENCE_SECONDS = 0.08;
const PAUSE_MARGIN_SECONDS = 0.15;
/** What each step of offset loses for putting a cut inside a pause. */
const CUT_VOTE = 0.1;
const STEP_SECONDS = 0.1;
/** Edges agree less the further apart they are, and not at all from this many steps. */
const REACH_STEPS = 4;
/** The search begins with this many starts, and triples them while it narrows the rate. */
const FIRST_STARTS = 100;
/** The best of some 100,000 wrong fits has a clarity of about 5. */
const LEAST_CLARITY = 6.5;
/** A search over offsets alone has fewer chances to be fooled. */
const LEAST_CLARITY_OF_OFFSET = 5.5;
/** Subtitles often lead their speech a little, on purpose. */
const LEAST_SHIFT_SECONDS = 0.75;

/**
 * How a transcript's times must change to fit the speech that is heard. Undefined where they fit as they are, and
 * where no change is clearly better. Each pair of a written and a heard edge votes for the offset between them.
 */
export function findDrift(written: readonly TimeSpan[], heard: readonly TimeSpan[]): Drift | undefined {
  if (written.length < 2 || heard.length < 2) return undefined;
  // Time stamps in whole seconds were rounded down, and fit only that loosely.
  const rounding = written.every(({ start }) => Number.isInteger(start)) ? 0.5 : 0;
  const evidence = gatherEvidence(
    written.map(({ start, end }) => ({ start: start + rounding, end: end + rounding })),
    heard,
  );
  const starts = evidence.edges[0].written.times;
  const [first, last] = [starts[0], starts[starts.length - 1]];

  const asItIs = { rate: 1, offset: 0 };
  const clarityAsItIs = (from: number, until: number) =>
    bestOffset(evidence, asItIs, { from, until, reach: LEAST_SHIFT_SECONDS / 2 }).clarity;
  const edgeCount = Math.min(starts.length >> 1, FIRST_STARTS);
  const opening = clarityAsItIs(first, starts[edgeCount]);
  if (Math.min(opening, clarityAsItIs(starts[starts.length - 1 - edgeCount], last)) >= LEAST_CLARITY)
    return undefined;

  const shifted = bestOffset(evidence, asItIs, { until: last, reach: MOST_OFFSET_SECONDS });
  const stretched = searchRates(evidence, starts);
  const isStretched = stretched.clarity >= Math.max(LEAST_CLARITY, 1.15 * shifted.clarity);
  const { rate, offset, clarity } = isStretched ? stretched : shifted;
  const isClear = clarity >= Math.max(LEAST_CLARITY_OF_OFFSET, 1.3 * clarityAsItIs(first, last));
  const shift = Math.max(...[first, last].map((time) => Math.abs((rate - 1) * time + offset)));
  return isClear && shift >= LEAST_SHIFT_SECONDS + rounding ? { rate, offset } : undefined;
}

function gatherEvidence(written: readonly TimeSpan[], heard: readonly TimeSpan[]): Evidence {
  const stops = edgesOf(written, "end", 0);
  // Subtitles that all run on from one to the next show no silences, but still tend to start after one.
  const runsOn = stops.times.length - 1 < 0.05 * written.length;
  const isCut = ({ start }: TimeSpan, at: number) =>
    Math.abs(start - written[at - 1]?.end) < LEAST_SILENCE_SECONDS;
  const pauses = pausesBetween(heard).filter(({ start, end }) => end - start > 2 * PAUSE_MARGIN_SECONDS);
  return {
    edges: [
      { written: edgesOf(written, "start", runsOn ? 0.2 : 0), heard: edgesOf(heard, "start", 0) },
      { written: stops, heard: edgesOf(heard, "end", 0) },
    ],
    cuts: runsOn ? [] : written.filter(isCut).map(({ start }) => start),
    pauses: {
      starts: pauses.map(({ start }) => start + PAUSE_MARGIN_SECONDS),
      ends: pauses.map(({ end }) => end - PAUSE_MARGIN_SECONDS),
    },
  };
}

function edgesOf(spans: readonly TimeSpan[], side: keyof TimeSpan, leastWeight: number): Edges {
  const edges: [time: number, weight: number][] = [];
  let latestEnd = -Infinity;
  for (const [index, { start, end }] of spans.entries()) {
    const before = start - latestEnd;
    latestEnd = Math.max(latestEnd, end);
    const silence = side === "start" ? before : (spans[index + 1]?.start ?? Infinity) - latestEnd;
    const weight = leastWeight + Math.sqrt(Math.max(0, Math.min(silence - LEAST_SILENCE_SECONDS, 1.5)));
    if (weight > 0) edges.push([side === "start" ? start : latestEnd, weight]);
  }
  return {
    times: Float64Array.from(edges, ([time]) => time),
    weights: Float64Array.from(edges, ([, weight]) => weight),
  };
}

/** Rates too close to tell apart over the first minutes are told apart as more of the recording is taken in. */
function searchRates(evidence: Evidence, starts: Float64Array): Fit {
  let best: Fit = { rate: 1, offset: 0, clarity: 0 };
  let [rateReach, reach] = [MOST_DRIFT, MOST_OFFSET_SECONDS];
  for (let count = FIRST_STARTS; count < 3 * Math.max(starts.length, FIRST_STARTS); count *= 3) {
    const until = starts[Math.min(count, starts.length) - 1];
    const rateStep = (2 * STEP_SECONDS) / Math.max(until - starts[0], 10);
    const steps = Math.min(Math.ceil(rateReach / rateStep), 400);
    const around = best;
    best = { ...around, clarity: -Infinity };
    for (let step = -steps; step <= steps; step++) {
      const rate = around.rate + (step * rateReach) / steps;
      // The rate turns about the first start, where the offset is known.
      const offset = around.offset + (around.rate - rate) * starts[0];
      const fit = bestOffset(evidence, { rate, offset }, { until, reach });
      if (fit.clarity > best.clarity) best = fit;
    }
    [rateReach, reach] = [2 * rateStep, 1];
  }
  return best;
}

/** Other offsets are counted at least this far out, to know what agreement comes by chance. */
const CHANCE_SECONDS = 30;

/** The best offset within `reach` of the given one, by the written edges from `from` until `until`. */
function bestOffset(
  evidence: Evidence,
  { rate, offset }: Drift,
  { from = -Infinity, until, reach }: { from?: number; until: number; reach: number },
): Fit {
  const seconds = Math.max(reach, CHANCE_SECONDS);
  const centre = Math.round(seconds / STEP_SECONDS);
  const votes = new Float64Array(2 * centre + 2);
  for (const { written, heard } of evidence.edges) {
    for (let edge = firstAtLeast(written.times, from); written.times[edge] <= until; edge++) {
      const earliest = rate * written.times[edge] + offset - seconds;
      const end = firstAtLeast(heard.times, earliest + 2 * seconds);
      for (let other = firstAtLeast(heard.times, earliest); other < end; other++)
        votes[((heard.times[other] - earliest) / STEP_SECONDS + 0.5) | 0] +=
          written.weights[edge] * heard.weights[other];
    }
  }
  const { cuts, pauses } = evidence;
  for (let cut = firstAtLeast(cuts, from); cuts[cut] <= until; cut++) {
    const earliest = rate * cuts[cut] + offset - seconds;
    const stepOf = (time: number) => Math.round((time - earliest) / STEP_SECONDS);
    for (
      let pause = firstAtLeast(pauses.ends, earliest);
      pauses.starts[pause] < earliest + 2 * seconds;
      pause++
    ) {
      const end = Math.min(stepOf(pauses.ends[pause]), votes.length);
      for (let step = Math.max(0, stepOf(pauses.starts[pause])); step < end; step++) votes[step] -= CUT_VOTE;
    }
  }
  const agreement = smoothed(votes, REACH_STEPS);
  // Far offsets push part of a short transcript off the audio, so chance is a slope and not a level.
  const chance = smoothed(votes, 10 / STEP_SECONDS);
  const excess = agreement.map((value, step) => value - chance[step]);
  let best = centre;
  const reachSteps = Math.round(reach / STEP_SECONDS);
  for (let step = centre - reachSteps; step <= centre + reachSteps; step++)
    if (excess[step] > excess[best]) best = step;
  let squares = 0;
  let count = 0;
  for (
    let step = Math.max(0, best - CHANCE_SECONDS / STEP_SECONDS);
    step < Math.min(excess.length, best + CHANCE_SECONDS / STEP_SECONDS);
    step++
  ) {
    if (Math.abs(step - best) < REACH_STEPS) continue;
    squares += excess[step] ** 2;
    count++;
  }
  const deviation = Math.sqrt(squares / count) + 0.05;
  return { rate, offset: offset + (best - centre) * STEP_SECONDS, clarity: excess[best] / deviation };
}

/** A triangular moving mean, which is two plain ones. */
function smoothed(values: Float64Array, width: number): Float64Array {
  let result = values;
  for (const behind of [width >> 1, (width - 1) >> 1]) {
    const totals = runningTotals(result);
    result = result.map((_, step) => {
      const from = Math.max(0, step - behind);
      const to = Math.min(values.length, step - behind + width);
      return (totals[to] - totals[from]) / (to - from);
    });
  }
  return result;
}
