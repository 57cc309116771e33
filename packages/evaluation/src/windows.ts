import { boundaryPlaces, type SegmentLengths, unitCount } from "./segments.ts";

/** Options of Pk and WindowDiff. */
export interface WindowOptions {
  /** In units. By default half the mean reference segment, with a half rounded to even, and at least 2. */
  windowSize?: number;
}

/**
 * Slides a window one unit at a time, and tells `visit` how many boundaries of each kind it holds.
 * The window at `start` holds a boundary after `b` units when start < b ≤ start + size.
 */
export function slideWindow(
  reference: SegmentLengths,
  estimate: SegmentLengths,
  size: number,
  visit: (inReference: number, inEstimate: number, start: number) => void,
): void {
  if (!Number.isInteger(size) || size < 1)
    throw new RangeError("the window size must be a whole number above 0");
  const [inReference, inEstimate] = boundaryPlaces(reference, estimate).map((places) => {
    let passed = 0;
    let reached = 0;
    return (start: number) => {
      while (places[passed] <= start) passed++;
      while (places[reached] <= start + size) reached++;
      return reached - passed;
    };
  });
  const windowCount = unitCount(reference) - size;
  for (let start = 0; start < windowCount; start++) visit(inReference(start), inEstimate(start), start);
}

/**
 * The share of windows in which only one of the two has a boundary (Beeferman, Berger and Lafferty 1999).
 * 0 where no window fits.
 */
export function pk(reference: SegmentLengths, estimate: SegmentLengths, options: WindowOptions = {}): number {
  return errorShare(reference, estimate, options, (wanted, found) => wanted > 0 !== found > 0);
}

/**
 * The share of windows in which the two have different numbers of boundaries (Pevzner and Hearst 2002).
 * 0 where no window fits.
 */
export function windowDiff(
  reference: SegmentLengths,
  estimate: SegmentLengths,
  options: WindowOptions = {},
): number {
  return errorShare(reference, estimate, options, (wanted, found) => wanted !== found);
}

function errorShare(
  reference: SegmentLengths,
  estimate: SegmentLengths,
  { windowSize = defaultWindowSize(reference) }: WindowOptions,
  isError: (inReference: number, inEstimate: number) => boolean,
): number {
  let windows = 0;
  let errors = 0;
  slideWindow(reference, estimate, windowSize, (inReference, inEstimate) => {
    windows++;
    if (isError(inReference, inEstimate)) errors++;
  });
  return errors / Math.max(1, windows);
}

/** segeval's rule, so that figures compare with published ones. */
function defaultWindowSize(reference: SegmentLengths): number {
  const half = unitCount(reference) / Math.max(1, reference.length) / 2;
  return Math.max(2, half % 1 === 0.5 ? 2 * Math.round(half / 2) : Math.round(half));
}
