import type { TimeSpan } from "@storyseam/core";
import { firstAtLeast, runningTotals } from "../sorted.ts";

/** How much Pk counts beside F1. */
const WINDOW_WEIGHT = 0.35;
/** How much being within half the slack counts, and again being the very place. */
const NEARNESS_WEIGHT = 0.1;

/** Where stories are short, a boundary must be nearer than the slack: within this share of one. */
const MOST_SLACK_SHARE = 0.2;

export function toleranceOf(slack: number, meanLength: number): number {
  return Math.min(slack, MOST_SLACK_SHARE * meanLength);
}

/** What choosing a boundary is expected to earn. Each array has an entry for each candidate. */
export interface Gains {
  /** The probability that a story begins within the slack. */
  hits: Float64Array;
  /** That, and what the boundary does for the windows that hold it. */
  alone: Float64Array;
  /** What two boundaries earn twice over, for being near each other. 0 from `reach` apart. */
  shared(first: number, second: number): number;
  reach: number;
}

/**
 * Sets up the choice of boundaries with least expected error, as F1 and Pk count it. F1 pays for a true boundary
 * within the slack. Pk pays for each window of half a story that holds a true boundary, and fines the others.
 */
export function expectedGains(
  places: Float64Array,
  chances: Float64Array,
  { span, boundaryCount, slack }: { span: TimeSpan; boundaryCount: number; slack: number },
): Gains {
  const meanLength = (span.end - span.start) / (boundaryCount + 1);
  const totals = runningTotals(chances);
  const massBefore = (place: number) => totals[firstAtLeast(places, place)];
  const tolerance = toleranceOf(slack, meanLength);
  const within = (distance: number) => ({
    low: massesBefore(places, totals, -distance),
    high: massesBefore(places, totals, distance + 1e-6),
  });
  const near = within(tolerance);
  const nearer = within(tolerance / 2);
  const hits = near.high.map((mass, row) => Math.min(1, mass - near.low[row]));

  // Window gains are summed on a grid, from each window's start.
  const window = meanLength / 2;
  const cellsPerWindow = 16;
  const cell = window / cellsPerWindow;
  const windowWeight = WINDOW_WEIGHT / cellsPerWindow;
  const windowTotals = runningTotals(
    Float64Array.from(
      { length: (slack > 0 && Math.max(0, Math.round((span.end - span.start - window) / cell))) || 0 },
      (_, index) => {
        const start = span.start + (index + 0.5) * cell;
        return windowWeight * (2 * Math.min(1, massBefore(start + window) - massBefore(start)) - 1);
      },
    ),
  );
  const windowsBefore = (place: number) => {
    const position = Math.max(0, Math.min((place - span.start) / cell, windowTotals.length - 1)) || 0;
    const index = Math.floor(position);
    return windowTotals[index] + (position - index) * ((windowTotals[index + 1] ?? 0) - windowTotals[index]);
  };
  const firstWindow = places.map((place) => windowsBefore(place - window));
  const lastWindow = places.map(windowsBefore);

  return {
    hits,
    // Among places that would all count as hits, the likeliest itself is the one that a listener wants.
    alone: hits.map(
      (hit, row) =>
        (1 - 2 * NEARNESS_WEIGHT) * hit +
        NEARNESS_WEIGHT * Math.min(1, nearer.high[row] - nearer.low[row]) +
        NEARNESS_WEIGHT * chances[row] +
        lastWindow[row] -
        firstWindow[row],
    ),
    shared: (first, second) =>
      Math.max(0, near.high[first] - near.low[second]) +
      (places[second] - places[first] < window ? Math.max(0, lastWindow[first] - firstWindow[second]) : 0),
    reach: slack > 0 ? Math.max(window, 2 * tolerance) : 0,
  };
}

/** For each place, the total of the chances that lie before the point `offset` from it. */
function massesBefore(places: Float64Array, totals: Float64Array, offset: number): Float64Array {
  const masses = new Float64Array(places.length);
  for (let row = 0, passed = 0; row < places.length; row++) {
    while (passed < places.length && places[passed] < places[row] + offset) passed++;
    masses[row] = totals[passed];
  }
  return masses;
}
