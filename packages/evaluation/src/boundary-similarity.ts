import { boundaryPlaces, type SegmentLengths, unitCount } from "./segments.ts";

/** Options of boundary similarity. */
export interface BoundarySimilarityOptions {
  /** How many units off a boundary may be and still earn part credit: Fournier's n_t less 1. 1 by default. */
  maxOffset?: number;
}

/**
 * Boundary similarity (Fournier 2013), from 0 to 1: the mean credit over pairs and unpaired boundaries. Nearer
 * boundaries pair first, and a pair `d` units apart earns 1 − d / (maxOffset + 1). 1 where neither has a boundary.
 */
export function boundarySimilarity(
  reference: SegmentLengths,
  estimate: SegmentLengths,
  { maxOffset = 1 }: BoundarySimilarityOptions = {},
): number {
  const [wanted, found] = boundaryPlaces(reference, estimate).map((places) => new Set(places));
  const reach = Math.min(maxOffset, unitCount(reference));
  let credit = 0;
  let pairs = 0;
  for (let offset = 0; offset <= reach; offset++) {
    for (const place of wanted) {
      if (!found.delete(place - offset) && !found.delete(place + offset)) continue;
      wanted.delete(place);
      credit += 1 - offset / (maxOffset + 1);
      pairs++;
    }
  }
  const judged = pairs + wanted.size + found.size;
  return judged === 0 ? 1 : credit / judged;
}
