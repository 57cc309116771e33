import type { Terms } from "./terms.ts";

/** Running totals over tokens, with a leading 0, so that any span's sum is one subtraction. */
export interface Echoes {
  /** The weight of terms that were said shortly before. */
  past: Float64Array;
  /** The weight of terms that are said again shortly after. */
  future: Float64Array;
}

/**
 * How much each token echoes the past and the future. The first sentence of a story points forward and its
 * last points back. An echo fades with distance, to half at `reach` tokens.
 */
export function findEchoes(
  terms: Terms,
  { weights, reach }: { weights: Float32Array; reach: number },
): Echoes {
  const { ids } = terms;
  const past = new Float64Array(ids.length + 1);
  const future = new Float64Array(ids.length + 1);
  const lastSeen = new Int32Array(terms.hashes.length).fill(-1);
  for (let token = 0; token < ids.length; token++) {
    const previous = lastSeen[ids[token]];
    lastSeen[ids[token]] = token;
    if (previous < 0) continue;
    const distance = (token - previous) / reach;
    const echo = weights[ids[token]] / (1 + distance * distance);
    past[token + 1] = echo;
    future[previous + 1] = echo;
  }
  for (let token = 0; token < ids.length; token++) {
    past[token + 1] += past[token];
    future[token + 1] += future[token];
  }
  return { past, future };
}
