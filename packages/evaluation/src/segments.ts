/**
 * A sequence of units cut into segments, given as their lengths: whole numbers above 0.
 * `[5, 3, 5]` is 13 units with boundaries after the fifth and the eighth.
 */
export type SegmentLengths = readonly number[];

/** How many units there are. */
export function unitCount(segments: SegmentLengths): number {
  return segments.reduce((total, length) => total + length, 0);
}

/** For the reference and the estimate, the number of units before each boundary. */
export function boundaryPlaces(reference: SegmentLengths, estimate: SegmentLengths): [number[], number[]] {
  if (![...reference, ...estimate].every((length) => Number.isInteger(length) && length > 0)) {
    throw new RangeError("segment lengths must be whole numbers above 0");
  }
  if (unitCount(reference) !== unitCount(estimate)) {
    throw new RangeError(
      `the reference has ${unitCount(reference)} units and the estimate ${unitCount(estimate)}`,
    );
  }
  return [runningTotals(reference).slice(1, -1), runningTotals(estimate).slice(1, -1)];
}

/** 0, then the total after each length. */
export function runningTotals(lengths: readonly number[]): number[] {
  const totals = [0];
  for (const length of lengths) totals.push(totals[totals.length - 1] + length);
  return totals;
}

/** Cuts the units from `start` to `end` at whole-numbered places. Repeats and places outside cut nothing. */
export function cutAt(places: readonly number[], start: number, end: number): number[] {
  if (end <= start) return [];
  const inside = new Set(places.filter((place) => place > start && place < end));
  const edges = [start, ...ascending([...inside]), end];
  return edges.slice(1).map((edge, at) => edge - edges[at]);
}

/** A sorted copy. */
export function ascending(values: readonly number[]): number[] {
  return values.toSorted((a, b) => a - b);
}
