/** A threshold on one column, between two neighbouring values. */
export interface Cut {
  low: number;
  high: number;
  /** In bits for each case, after the charge for choosing a threshold. */
  gain: number;
  gainRatio: number;
}

/** What a search for a cut needs to know of a node. Arrays are indexed by row. */
export interface CutContext {
  labels: Uint8Array;
  weightOfRow: Float64Array;
  /** The node's weight, cases with a missing value included. */
  total: number;
  minLeafWeight: number;
}

/** Sums of fractional weights that differ by less than this are equal. */
export const ROUNDING = 1e-6;

/** Each side needs a twentieth of the cases, but never more than this (Quinlan 1993, chapter 2). */
const MAX_REQUIRED_WEIGHT = 25;

/** The cut with the most information gain, if it gains anything. `sorted` lists the rows with a value, by value. */
export function bestCut(values: Float32Array, sorted: Int32Array, context: CutContext): Cut | undefined {
  const { labels, weightOfRow, total } = context;
  let known = 0;
  let positive = 0;
  for (let at = 0; at < sorted.length; at++) {
    const weight = weightOfRow[sorted[at]];
    known += weight;
    positive += weight * labels[sorted[at]];
  }
  const least = Math.max(context.minLeafWeight, Math.min(MAX_REQUIRED_WEIGHT, known / 20)) - ROUNDING;
  const before = information(positive, known);
  const spread = (positive * (known - positive)) / known;

  let cutCount = 0;
  let bestGain = 0;
  let bestAt = -1;
  let bestLeft = 0;
  let left = 0;
  let leftPositive = 0;
  for (let at = 0; at < sorted.length - 1; at++) {
    const row = sorted[at];
    left += weightOfRow[row];
    leftPositive += weightOfRow[row] * labels[row];
    const right = known - left;
    if (right < least) break;
    if (left < least || values[row] === values[sorted[at + 1]]) continue;
    cutCount++;
    // Pearson's χ² is never below the gain in nats, and rules out most cuts without a logarithm.
    const excess = leftPositive * known - positive * left;
    if (excess * excess <= bestGain * spread * left * right) continue;
    const gain = before - information(leftPositive, left) - information(positive - leftPositive, right);
    if (gain <= bestGain + ROUNDING) continue;
    bestGain = gain;
    bestAt = at;
    bestLeft = left;
  }

  // Naming one of the thresholds costs log(cutCount) (Quinlan 1996, "Improved use of continuous attributes in C4.5").
  const netGain = bestGain - Math.log(cutCount);
  if (bestAt < 0 || netGain <= ROUNDING * total) return undefined;
  // The cases with no value count as a third outcome of the test.
  const splitInformation = information(known, total) + information(bestLeft, known);
  return {
    low: values[sorted[bestAt]],
    high: values[sorted[bestAt + 1]],
    gain: netGain / total / Math.LN2,
    gainRatio: netGain / splitInformation,
  };
}

/** The nats needed to say of each case whether it is in the part. */
function information(part: number, whole: number): number {
  const rest = whole - part;
  if (part < ROUNDING || rest < ROUNDING) return 0;
  return part * Math.log(whole / part) + rest * Math.log(whole / rest);
}
